// Runs of a sweep that go through their generations in step, so that on a GPU they share each
// launch. A run that ends leaves the batch.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "host/genetic/evolve/archipelago.hpp"
#include "host/genetic/evolve/device_selection.hpp"
#include "host/genetic/sweep/run_record.hpp"

namespace nqueens::sweeping {

class SweepBatch {
 public:
  /// The runs must have one `ScaleKey`.
  SweepBatch(std::span<const RunSettings> runs, const genetic::DeviceSelection& devices,
             bool records_progress);

  /// After each generation, calls `report` with the runs that ended in it.
  void run(const std::stop_token& stop, const std::function<void(std::vector<RunRecord>)>& report);

 private:
  std::vector<RunRecord> end_generation(genetic::Index generation,
                                        std::span<const genetic::Effort> efforts);
  void check_solutions(std::span<const genetic::Member> solutions);

  std::size_t ring_size_;  ///< Islands per run. Run r's begin at r * `ring_size_`.
  bool records_progress_;
  std::vector<RunRecord> records_;
  genetic::Archipelago islands_;
};

}  // namespace nqueens::sweeping
