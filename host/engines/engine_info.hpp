// One row of the table of engines: all that the rest of the program knows about an engine.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "host/engines/count_engine.hpp"

namespace nqueens {

/// Which boards an engine takes.
struct BoardRule {
  /// The board need not be `checked` yet.
  bool (*takes)(const Board& board);
  /// Completes "the colour engine takes only ...".
  std::string_view description;
};

/// How `audit` recounts a journal's records, by another method than the engine's.
struct AuditInfo {
  /// Completes "Recounted 10 of 80 records by ...".
  std::string_view method;
  /// Makes an engine whose total is the count of just these `units`.
  std::unique_ptr<CountEngine> (*make_recount)(const Board& board, UnitRange units,
                                               const CountOptions& options, int numbering);
  /// Set if GPUs recount by another method than the CPU.
  std::optional<std::string_view> gpu_method{};

  [[nodiscard]] std::string_view method_on(Backend backend) const {
    return backend == Backend::cuda ? gpu_method.value_or(method) : method;
  }
};

/// The square boards that `bench` times, and how it samples the large ones. An engine with no
/// sizes is left out.
struct BenchInfo {
  std::vector<std::uint64_t> quick_sizes;
  std::vector<std::uint64_t> sizes;
  double time_share = 1;  ///< Its part of the bench's time, relative to the other jobs'.
  int largest = kMaxCountSize;
  /// The largest N that is counted whole. Larger boards are sampled, so that a run takes a few
  /// tenths of a second on one core.
  int largest_whole = 16;
  /// The factor by which a count's time grows for each step in N beyond `largest_whole`.
  double growth = 1;
  /// Above this N, a unit takes a core about a second.
  int largest_with_quick_units = std::numeric_limits<int>::max();
  /// Makes an engine that counts the same units another way, to check a sample's answer. An engine
  /// that is always counted whole needs none.
  std::unique_ptr<CountEngine> (*make_cross_check)(const Board& board, Backend backend,
                                                   const CountOptions& options) = nullptr;
};

/// The plain boards that `selftest` counts with this engine. Its other boards go to every engine
/// that takes them.
struct SelftestInfo {
  int largest_on_cpu;  ///< Every N from 1 to this.
  /// Keep these lists short, since each count also checks the card before and after.
  std::vector<int> gpu_sizes{};
  std::vector<int> emulated_gpu_sizes{};
};

struct EngineInfo {
  Engine engine;
  std::string_view name;
  /// Accepted on the command line, and never shown.
  std::optional<std::string_view> other_spelling{};
  /// False if it only finishes the counts that stored journals hold. Such rows come last.
  bool begins_counts = true;
  /// The numbering for a new count of a `checked` board. A numbering is a version of the unit
  /// numbers, and each journal names the one it uses. `units`, `make` and the recount must accept
  /// every numbering from 1 to this.
  int (*latest_numbering)(const Board& board) = [](const Board& /*board*/) { return 1; };
  BoardRule boards;
  /// It is never given a board under any others.
  std::vector<RuleSet> rules{RuleSet::queen};
  /// How many units a `checked` board has.
  std::uint64_t (*units)(const Board& board, int numbering);
  std::unique_ptr<CountEngine> (*make)(const Board& board, const CountOptions& options,
                                       int numbering);
  /// Runs a small count on the device, and throws `MachineError` if the CPU disagrees. Null for an
  /// engine that runs on the CPU only.
  void (*check_gpu)(int device) = nullptr;
  std::optional<AuditInfo> audit{};
  BenchInfo bench;
  SelftestInfo selftest;

  [[nodiscard]] bool is_called(std::string_view word) const {
    return word == name || word == other_spelling;
  }
  [[nodiscard]] bool knows(RuleSet wanted) const { return std::ranges::count(rules, wanted) > 0; }
  [[nodiscard]] bool takes(const Board& board) const {
    return knows(board.rules) && boards.takes(board);
  }
  [[nodiscard]] bool runs_on_gpus() const { return check_gpu != nullptr; }
};

}  // namespace nqueens
