// Counts all the solutions of a board, on CPU threads or GPUs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nqueens/board.hpp"
#include "nqueens/run.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens {

/// The longest side of a board that has no fixed queens or blocked squares, unless it is narrow.
inline constexpr int kMaxCountSize = 32;

/// A board for at most this many queens may have twice that side.
inline constexpr int kMaxFewQueens = 12;

/// A narrow board has a side of at most this. Its other side may be up to `kMaxSearchSide`.
inline constexpr int kMaxNarrowSide = 8;

enum class Engine : std::uint8_t {
  automatic,   ///< The fastest for the board.
  backtrack,   ///< Bitmask search under the board's symmetries, on SIMD or CUDA.
  reference,   ///< The textbook algorithm: slow, obvious, and on the CPU only.
  join,        ///< Only finishes a stored join journal, slowly. It cannot begin a count.
  constraint,  ///< For wide or heavily constrained boards, on the CPU only.
  colour,      ///< Counts the black and the white queens apart, on SIMD or CUDA. The fastest for
               ///< large N. It takes N queens on any N x N board, up to N=32.
  transfer,   ///< The transfer-matrix method, for boards whose shorter side is at most 8. CPU only.
  symmetric,  ///< Not selectable. A result names it if `CountOptions::symmetry` was set.
};

/// "auto", or the enumerator's name.
[[nodiscard]] std::string_view to_string(Engine engine);

inline constexpr int kMaxShards = 1'000'000;

/// One of `count` parts of a count, numbered from 1. The parts take about equal time. Each engine
/// and numbering divides a board differently.
struct Shard {
  int index = 1;
  int count = 1;
  int parts = 1;  ///< This many consecutive parts are taken as one.

  bool operator==(const Shard&) const = default;
};

/// "3/40", or "1..3/40".
[[nodiscard]] std::string to_string(Shard shard);

enum class Rotation : std::uint8_t { half_turn, quarter_turn };

/// "half-turn" or "quarter-turn".
[[nodiscard]] std::string_view to_string(Rotation rotation);

struct CountOptions {
  Engine engine = Engine::automatic;
  /// Also count the solutions up to the rotations, reflections and, on a torus, translations that
  /// the board has.
  bool unique = false;
  /// The number of queens in each partial placement that the host hands to a worker, from 1 to N.
  /// It affects only speed, and only that of the backtrack engine.
  std::optional<int> depth{};
  Resources resources{};
  Control control{};
  std::optional<double> time_limit_seconds{};
  /// Finished work is added to this file, and a count resumes from what is there. `automatic` then
  /// means the journal's engine.
  std::optional<std::filesystem::path> journal{};
  /// Counts only this part. It needs a `journal`, so that `merge` can add up the parts.
  Shard shard{};
  /// Counts only the solutions that this rotation leaves unchanged. On an empty square board, a
  /// half turn takes N up to 40, and a quarter turn 64. Only that half turn takes GPUs, journals
  /// and shards.
  std::optional<Rotation> symmetry{};
  /// Other journals of this board, which are only read. The count takes their engine, their
  /// numbering and any checked work that it needs, and copies that work into its own `journal`.
  std::vector<std::filesystem::path> reuse{};
  /// If there is no `journal`, a count that looks longer than five minutes keeps one in this
  /// folder, and resumes from it. Delete `CountResult::kept_journal` once a complete result is
  /// safe.
  std::optional<std::filesystem::path> journal_folder{};
};

struct CountResult {
  /// Every solution if `complete`; otherwise only those of the units done.
  Uint128 total = 0;
  /// The solutions up to symmetry. Present if they were asked for and the count is complete.
  std::optional<Uint128> unique{};
  bool complete = false;
  Engine engine = Engine::backtrack;  ///< The one that ran, never `automatic`.
  Backend backend = Backend::cpu;     ///< Also never `automatic`.
  double seconds = 0;
  std::uint64_t units_done = 0;
  std::uint64_t units_total = 0;
  /// The version of the engine's unit numbers. Shards add up only if they share it.
  int numbering = 1;
  /// The journal in `CountOptions::journal_folder`, if the count has one there.
  std::optional<std::filesystem::path> kept_journal{};
};

/// Counts the ways to put `n` queens on an n x n board so that none attacks another.
/// Throws `InputError` or `MachineError`, which may be an `ImpossibleTotalError`.
[[nodiscard]] CountResult count(int n, const CountOptions& options = {});

/// The same for any board.
[[nodiscard]] CountResult count(const Board& board, const CountOptions& options = {});

}  // namespace nqueens
