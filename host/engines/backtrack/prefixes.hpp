// Turns units into the prefixes that workers finish, one at a time and in constant memory.
#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "host/board/position.hpp"
#include "host/engines/backtrack/units.hpp"
#include "host/schedule/record.hpp"
#include "nqueens/detail/shape.hpp"

namespace nqueens::backtrack {

struct Prefix {
  detail::Shape shape;
  int weight = 0;
};

/// What is left of a position, read from whichever side promises the smallest tree.
[[nodiscard]] detail::Shape cheapest_shape(const Position& position);

class PrefixStream {
 public:
  /// Each prefix has `depth` queens, or those of its unit where that has more. The stream ends
  /// early once `stop` is requested.
  PrefixStream(const UnitList& units, UnitRange stretch, int depth, std::stop_token stop = {});

  [[nodiscard]] std::optional<Prefix> next();

 private:
  /// A position short of the depth, and the squares of its tightest line not yet tried.
  struct Branch {
    Position position;
    Line line;
    detail::Mask untried = 0;
  };

  std::optional<Position> next_position();

  const UnitList* units_;
  UnitRange unstarted_;
  int depth_;
  std::stop_token stop_;
  int weight_ = 0;
  std::vector<Branch> branches_;
};

}  // namespace nqueens::backtrack
