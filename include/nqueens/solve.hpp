// Finds one solution, or every one.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "nqueens/board.hpp"
#include "nqueens/run.hpp"

namespace nqueens {

enum class SolveMethod : std::uint8_t {
  automatic,  ///< Whichever suits the board. With a seed, `local`.
  backtrack,  ///< The lexicographically first solution.
  local,      ///< A random solution. If local search stalls, it alternates with an exhaustive one.
  construct,  ///< A closed form, for a board with no fixed queens or blocked squares.
};

/// "auto", "backtrack", "local" or "construct".
[[nodiscard]] std::string_view to_string(SolveMethod method);

struct SolveOptions {
  SolveMethod method = SolveMethod::automatic;
  std::optional<std::uint64_t> seed{};  ///< For `local`; by default 42. It fixes the solution.
  std::optional<double> time_limit_seconds{};
  Resources resources{};  ///< The CPU only.
  Control control{};
};

enum class SolveOutcome : std::uint8_t {
  solved,
  impossible,  ///< It is proved that there is no solution.
  stopped,
};

struct SolveResult {
  SolveOutcome outcome = SolveOutcome::stopped;
  Placement placement{};                        ///< If solved. It has been verified.
  SolveMethod method = SolveMethod::backtrack;  ///< The one that ran, never `automatic`.
  std::optional<std::uint64_t> seed{};          ///< If the method was `local`.
  double seconds = 0;
};

/// Throws `InputError` or `MachineError`.
[[nodiscard]] SolveResult solve(const Board& board, const SolveOptions& options = {});

struct ListOptions {
  /// List only the lexicographically smallest solution of each class, under the board's symmetries.
  bool unique = false;
  std::optional<std::uint64_t> limit{};
  std::optional<double> time_limit_seconds{};
  Resources resources{};  ///< The CPU only.
  Control control{};
};

struct ListResult {
  std::uint64_t listed = 0;
  bool complete = false;  ///< The list reached its end, or the limit.
  double seconds = 0;
};

/// Receives each row's column, or `kNoQueen`. The span is valid only during the call.
using SolutionVisitor = std::function<void(std::span<const int>)>;

/// Visits the solutions on the calling thread, in lexicographic order, where an empty row comes
/// before column 0. Throws `InputError` or `MachineError`.
ListResult list(const Board& board, const SolutionVisitor& visit, const ListOptions& options = {});

}  // namespace nqueens
