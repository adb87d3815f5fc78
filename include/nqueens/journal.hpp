// Adds up, and checks, the journals that `count` writes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "nqueens/count.hpp"
#include "nqueens/unit_range.hpp"

namespace nqueens {

struct MergeOptions {
  bool unique = false;
  Control control{};  ///< Damaged lines are reported as notes.
};

struct MergeResult {
  Board board{};
  Engine engine = Engine::backtrack;
  /// Every solution if `complete`; otherwise only those of the units done.
  Uint128 total = 0;
  std::optional<Uint128> unique{};
  bool complete = false;
  std::uint64_t units_done = 0;
  std::uint64_t units_total = 0;
  std::vector<Shard> missing{};  ///< The shards that are absent or unfinished.
  /// Set if records contradict each other about these units. Nothing is then added up.
  std::optional<UnitRange> disagreement{};
};

/// Adds up the journals of one count. Throws `InputError` if a file is not a journal, or if they
/// differ in board or engine.
[[nodiscard]] MergeResult merge(const std::vector<std::filesystem::path>& journals,
                                const MergeOptions& options = {});

struct AuditOptions {
  std::uint64_t sample = 10;            ///< Records to recount.
  std::optional<std::uint64_t> seed{};  ///< Chooses the sample. Random by default.
  std::optional<double> time_limit_seconds{};
  Resources resources{};
  Control control{};  ///< Progress is reported in records.
};

struct AuditResult {
  struct Disagreement {
    UnitRange units;
    Uint128 recorded = 0;
    Uint128 recounted = 0;
  };

  Board board{};
  Engine engine = Engine::backtrack;  ///< The engine that wrote the journal.
  std::uint64_t seed = 0;
  bool complete = false;  ///< The whole sample was recounted.
  std::vector<Disagreement> disagreements{};
  std::uint64_t records_checked = 0;
  std::uint64_t records_total = 0;
  std::uint64_t units_checked = 0;
  std::uint64_t units_total = 0;  ///< In the journal.
  Uint128 solutions_checked = 0;
  double seconds = 0;
};

/// Recounts random records by a search that shares no code with the one that made them.
/// Throws `InputError` or `MachineError`.
[[nodiscard]] AuditResult audit(const std::filesystem::path& journal,
                                const AuditOptions& options = {});

}  // namespace nqueens
