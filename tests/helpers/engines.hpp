// Lists of engines from the table, so that a test which loops over one covers any new engine.
#pragma once

#include <functional>
#include <vector>

#include "host/engines/table.hpp"

namespace nqueens::testing {

template <class Predicate>
std::vector<Engine> engines_where(Predicate holds) {
  std::vector<Engine> engines;
  for (const EngineInfo& info : all_engines()) {
    if (std::invoke(holds, info)) engines.push_back(info.engine);
  }
  return engines;
}

inline std::vector<Engine> engines_taking(const Board& board) {
  return engines_where([&](const EngineInfo& info) { return info.takes(board); });
}

/// These are also the fast ones on the CPU.
inline std::vector<Engine> gpu_engines() { return engines_where(&EngineInfo::runs_on_gpus); }

inline std::vector<Engine> audited_engines() {
  return engines_where([](const EngineInfo& info) { return info.audit.has_value(); });
}

inline std::vector<Engine> cross_checked_engines() {
  return engines_where(
      [](const EngineInfo& info) { return info.bench.make_cross_check != nullptr; });
}

}  // namespace nqueens::testing
