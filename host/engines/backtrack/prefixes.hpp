// Expands units into prefixes, one at a time and in constant memory. A prefix is a position with a
// given number of queens placed; the SIMD search or the kernel counts its completions.
#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "host/board/position.hpp"
#include "host/engines/backtrack/units.hpp"
#include "host/schedule/record.hpp"
#include "host_device/shape.hpp"

namespace nqueens::backtrack {

struct Prefix {
  Shape shape;
  int weight = 0;
};

/// The lines of a position that a shape's rows are, and in which direction.
struct Side {
  Axis axis = Axis::rows;
  bool upwards = false;
};

/// The unfilled part of a position, read from whichever of its four sides promises the smallest
/// tree. It sets any `side` to that one.
[[nodiscard]] Shape cheapest_shape(const Position& position, Side* side = nullptr);

class PrefixStream {
 public:
  /// Each prefix has `depth` queens, or more if its unit already has more or its shape would be too
  /// tall. The stream ends early if `stop` is requested.
  PrefixStream(const UnitList& units, UnitRange range, int depth, std::stop_token stop = {});

  [[nodiscard]] std::optional<Prefix> next();

 private:
  /// A position with fewer than `depth` queens, and the untried squares of its tightest line.
  struct Branch {
    Position position;
    Line line;
    WideMask untried = 0;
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
