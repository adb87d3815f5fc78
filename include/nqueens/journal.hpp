// Adds up, watches and checks the journals that `count` writes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "nqueens/count.hpp"
#include "nqueens/interval.hpp"
#include "nqueens/unit_range.hpp"

namespace nqueens {

struct MergeOptions {
  bool unique = false;
  Control control{};  ///< Damaged lines are reported as notes.
  /// A CSV file to write, whose rows are the records that add up to the total.
  std::optional<std::filesystem::path> table{};
};

struct MergeResult {
  Board board{};
  Engine engine = Engine::backtrack;
  int numbering = 1;  ///< The version of the engine's unit numbers.
  /// Every solution if `complete`; otherwise only those of the units done.
  Uint128 total = 0;
  std::optional<Uint128> unique{};
  bool complete = false;
  std::uint64_t units_done = 0;
  std::uint64_t units_total = 0;
  std::vector<Shard> missing{};  ///< The shards that are absent or unfinished.
  /// Set if records contradict each other about these units. Nothing is then added up.
  std::optional<UnitRange> disagreement{};
  /// Empty unless the board's symmetries prove `total` wrong. It then says how, and `complete` is
  /// false.
  std::string why_impossible{};
  /// The part of `units_done` that awaits a check, because its run is still going or was killed.
  std::uint64_t units_unchecked = 0;
};

/// Adds up the journals of one count. Throws `InputError` if a file is not a journal, or if they
/// differ in board, engine or numbering. A stop while a file is read or written gives an empty
/// result.
[[nodiscard]] MergeResult merge(const std::vector<std::filesystem::path>& journals,
                                const MergeOptions& options = {});

/// Names a GPU, or all the CPU threads of a host. Each field is empty if the journal does not say.
struct DeviceInfo {
  std::string host;
  std::string device;
  std::vector<std::string> builds{};  ///< The builds of nqueens that it has run.
};

enum class ShardState : std::uint8_t { not_started, partial, done };

/// "not started", "partial" or "done".
[[nodiscard]] std::string_view to_string(ShardState state);

struct StatusResult {
  struct Worker {
    DeviceInfo info;
    std::uint64_t units = 0;
    std::optional<double> units_per_second{};  ///< While it was working.
    std::optional<double> last_record_time{};  ///< In seconds since 1970, UTC.
  };

  bool has_begun = false;  ///< False if no journal has a header yet. The rest is then unset.
  MergeResult sum{};
  std::optional<Interval> count{};  ///< The projected total, with its 95% interval.
  /// At the speed of the workers that made the latest records.
  std::optional<double> seconds_left{};
  std::vector<Worker> workers{};
  std::vector<ShardState> shards{};  ///< In order, for the most shards that any journal has.
};

/// Says how far a count is, whether or not it is running. It only reads, and takes no lock. If
/// every file is empty, so is the result. Otherwise it throws as `merge` does.
[[nodiscard]] StatusResult status(const std::vector<std::filesystem::path>& journals,
                                  const Control& control = {});

struct AuditOptions {
  std::uint64_t sample = 10;            ///< Records to recount.
  std::optional<std::uint64_t> seed{};  ///< Chooses the sample. Random by default.
  std::optional<double> time_limit_seconds{};
  Resources resources{};
  Control control{};  ///< Progress is reported in records.
  /// More records are added to the sample until each device has this many in it.
  std::uint64_t per_device = 0;
  std::optional<UnitRange> units{};  ///< Samples only the records that hold any of these.
};

struct AuditResult {  // NOLINT(clang-analyzer-optin.performance.Padding): the order is public.
  struct Disagreement {
    UnitRange units;
    Uint128 recorded = 0;
    Uint128 recounted = 0;
  };

  struct Recount {
    UnitRange units;
    Uint128 recorded = 0;
    Uint128 recounted = 0;
    std::size_t device = 0;  ///< The index in `devices` of the one that made the record.
  };

  struct AuditedDevice {
    DeviceInfo info;
    std::uint64_t records_checked = 0;
    std::uint64_t records_total = 0;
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
  std::vector<Recount> recounts{};
  std::vector<AuditedDevice> devices{};
  std::vector<DeviceInfo> auditors{};  ///< The devices that did the recounting.
  int numbering = 1;                   ///< The version of the engine's unit numbers.
  std::string method{};                ///< Of the recounts, such as "a plain search".
};

/// Recounts random records by another method than the one that made them.
/// Throws `InputError` or `MachineError`. A stop while the journal is read gives an empty result.
[[nodiscard]] AuditResult audit(const std::filesystem::path& journal,
                                const AuditOptions& options = {});

/// The same, for all the journals of one count.
[[nodiscard]] AuditResult audit_all(const std::vector<std::filesystem::path>& journals,
                                    const AuditOptions& options = {});

}  // namespace nqueens
