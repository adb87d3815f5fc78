// The textbook search, step by step, for teaching.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "nqueens/board.hpp"
#include "nqueens/run.hpp"
#include "nqueens/uint128.hpp"
#include "nqueens/verify.hpp"

namespace nqueens {

struct TraceStep {
  enum class Kind : std::uint8_t {
    rejected,   ///< The square was tried, and is attacked.
    placed,     ///< The square was tried, and got a queen.
    solved,     ///< The queen just placed was the last.
    retreated,  ///< The queen was taken back.
  };

  Kind kind = Kind::placed;
  Square square{};
  std::optional<Attack> reason{};  ///< If rejected. `first` is the topmost attacking queen.
};

struct TraceOptions {
  std::optional<int> depth{};  ///< Rows to go down; by default, all.
  bool first_only = false;     ///< End at the first solution.
  Control control{};
  bool shows_pruned = true;  ///< If false, the `rejected` steps are left out.
};

/// Visits each step of the reference engine on an n x n board. Returns false if it was stopped.
/// Throws `InputError`.
bool trace(int n, const std::function<void(const TraceStep&)>& visit,
           const TraceOptions& options = {});

/// The size of the textbook search, and of several brute-force searches for comparison. The strings
/// are decimal numbers, which may exceed 128 bits.
struct SearchSummary {
  bool complete = false;
  std::vector<Uint128> nodes_per_level{};  ///< The root first, and the solutions last.
  Uint128 nodes = 0;
  Uint128 tries = 0;  ///< Squares tested.
  Uint128 unique = 0;
  std::string ordered_layouts{};  ///< Ways to put n queens, in order, on any n squares.
  int first_squares = 0;          ///< Squares for the first queen that differ under symmetry.
  int most_safe_squares = 0;      ///< The most safe squares that a first queen leaves.
  std::string reduced_layouts{};  ///< Ordered layouts within those two limits.
  std::string one_in_each_row{};  ///< n^n.
  std::string permutations{};     ///< n factorial.
};

/// Throws `InputError` or `MachineError`.
[[nodiscard]] SearchSummary summarise_search(int n, const Resources& resources = {},
                                             const Control& control = {});

}  // namespace nqueens
