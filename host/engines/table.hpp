// The table of engines. docs/architecture.md says how to add one.
#pragma once

#include <memory>
#include <span>

#include "host/engines/engine_info.hpp"

namespace nqueens {

/// In the order in which the help, `bench` and `selftest` list them.
[[nodiscard]] std::span<const EngineInfo> all_engines();

/// Throws `InputError` for `automatic`, which has no row.
[[nodiscard]] const EngineInfo& engine_info(Engine engine);

/// For `automatic`, this asks whether any engine that takes the board can.
[[nodiscard]] bool can_run_on_gpus(Engine engine, const Board& board);

/// `engine` must not be `automatic`, and must take the board.
[[nodiscard]] std::unique_ptr<CountEngine> make_engine(const Board& board, Engine engine,
                                                       const CountOptions& options);

}  // namespace nqueens
