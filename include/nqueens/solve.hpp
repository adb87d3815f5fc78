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
  local,      ///< A random one. Where that stalls, an exhaustive search takes turns with it.
  construct,  ///< A closed form, for a board with no fixed queens or blocked squares.
};

/// "auto", "backtrack", "local" or "construct".
[[nodiscard]] std::string_view to_string(SolveMethod method);

struct SolveOptions {
  SolveMethod method = SolveMethod::automatic;
  std::optional<std::uint64_t> seed{};  ///< For `local`; by default 42. It decides the solution.
  std::optional<double> time_limit_seconds{};
  Resources resources{};  ///< The CPU only.
  Control control{};
};

enum class SolveOutcome : std::uint8_t {
  solved,
  impossible,  ///< Proved so.
  stopped,
};

struct SolveResult {
  SolveOutcome outcome = SolveOutcome::stopped;
  Placement placement{};                        ///< If solved. It has been checked.
  SolveMethod method = SolveMethod::backtrack;  ///< The one that ran, never `automatic`.
  std::optional<std::uint64_t> seed{};          ///< If that was `local`.
  double seconds = 0;
};

/// Throws `InputError` or `MachineError`.
[[nodiscard]] SolveResult solve(const Board& board, const SolveOptions& options = {});

struct ListOptions {
  /// Only the least member of each class, under the symmetries that the board has.
  bool unique = false;
  std::optional<std::uint64_t> limit{};
  std::optional<double> time_limit_seconds{};
  Resources resources{};  ///< The CPU only.
  Control control{};
};

struct ListResult {
  std::uint64_t listed = 0;
  bool complete = false;  ///< It came to the end, or to the limit.
  double seconds = 0;
};

/// Gets each row's column or `kNoQueen`, which last only for the call.
using SolutionVisitor = std::function<void(std::span<const int>)>;

/// Visits the solutions on the calling thread, in lexicographic order, where an empty row comes
/// before column 0. Throws `InputError` or `MachineError`.
ListResult list(const Board& board, const SolutionVisitor& visit, const ListOptions& options = {});

}  // namespace nqueens
