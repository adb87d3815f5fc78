// One row of the table of engines: all that the rest of the program knows about an engine.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "host/engines/count_engine.hpp"
#include "host/support/deadline.hpp"
#include "nqueens/interval.hpp"

namespace nqueens {

/// Which boards an engine takes.
struct BoardRule {
  /// The board need not be `checked` yet.
  bool (*takes)(const Board& board);
  /// Completes "the join engine takes only ...".
  std::string_view description;
};

/// How `audit` recounts a journal's records, by a search that shares no code with the engine's.
struct AuditInfo {
  /// Completes "Recounted 10 of 80 records by ...".
  std::string_view method;
  /// Makes an engine whose total is the count of just these `units`.
  std::unique_ptr<CountEngine> (*make_recount)(const Board& board, UnitRange units,
                                               const CountOptions& options);
};

/// How `estimate` treats a plain board whose units are too large to sample. It times a smaller
/// board of the same parity, and scales that time by the ratio of their costs.
struct Extrapolation {
  int (*largest_sampled)(Backend backend);
  /// The cost of a whole count, in any unit that is the same for every N.
  Interval (*estimate_cost)(int n, const Deadline& is_late);
  /// An engine with the same total and small units, from which the count is estimated.
  std::unique_ptr<CountEngine> (*make_sampler)(int n, const CountOptions& options);
};

/// An engine that counts the usual units another way. With s slices, units s*k to s*k + s - 1 of
/// `engine` add up to the usual unit k.
struct CrossCheck {
  std::unique_ptr<CountEngine> engine;
  std::uint64_t slices = 1;
};

/// The plain boards that `bench` times, and how it samples the large ones. An engine with no
/// sizes is left out.
struct BenchInfo {
  std::vector<std::uint64_t> quick_sizes;
  std::vector<std::uint64_t> sizes;
  /// Once this fraction of the bench's time budget has passed, the remaining sizes are skipped.
  double due;
  /// The one size at which a second card of the same model is timed.
  std::uint64_t twin_size = 0;
  /// Larger boards are sampled, so that a run takes a few tenths of a second on one core.
  int largest_whole = 16;
  /// The factor by which a count's time grows for each step in N beyond `max_unsampled_size`.
  double growth = 1;
  /// Checks a sample's answer. An engine that is always counted whole needs none.
  CrossCheck (*make_cross_check)(int n, Backend backend, const CountOptions& options) = nullptr;
};

/// The plain boards that `selftest` counts with this engine. Its other boards go to every engine
/// that takes them.
struct SelftestInfo {
  int largest_on_cpu;  ///< Every N from 1 to this.
  /// Few, since each count also checks the card before and after.
  std::vector<int> gpu_sizes{};
  std::vector<int> emulated_gpu_sizes{};
};

struct EngineInfo {
  Engine engine;
  std::string_view name;
  /// Accepted on the command line, and never shown.
  std::optional<std::string_view> other_spelling{};
  /// The version of the unit numbering, written in journals. Raise it whenever unit numbers change
  /// their meaning.
  int numbering;
  BoardRule boards;
  std::unique_ptr<CountEngine> (*make)(const Board& board, const CountOptions& options);
  /// Runs a small count on the device, and throws `MachineError` if the CPU disagrees. Null for an
  /// engine that runs on the CPU only.
  void (*check_gpu)(int device) = nullptr;
  std::optional<AuditInfo> audit{};
  std::optional<Extrapolation> extrapolation{};
  BenchInfo bench;
  SelftestInfo selftest;

  [[nodiscard]] bool is_called(std::string_view word) const {
    return word == name || word == other_spelling;
  }
  [[nodiscard]] bool takes(const Board& board) const { return boards.takes(board); }
  [[nodiscard]] bool runs_on_gpus() const { return check_gpu != nullptr; }
};

}  // namespace nqueens
