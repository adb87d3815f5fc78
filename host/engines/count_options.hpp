// Validates a request to count.
#pragma once

#include "nqueens/count.hpp"

namespace nqueens {

[[nodiscard]] bool is_valid(Shard shard);

/// The inverse of `to_string`. Nothing unless the shard is valid.
[[nodiscard]] std::optional<Shard> shard_from_text(std::string_view text);

/// The largest plain board whose solutions with this symmetry can be counted.
[[nodiscard]] int max_side_with(Rotation symmetry);

/// The half-turn solutions of a plain board are counted as a board under rules of their own.
[[nodiscard]] Board as_counted(Board board, const CountOptions& options);

/// Returns the `checked` board. Throws `InputError` for a board or options that no machine could
/// count.
[[nodiscard]] Board validated(const Board& board, const CountOptions& options);

/// Throws `InputError` if the engine can only finish a journal, and not begin a new count.
void require_can_begin(Engine engine);

}  // namespace nqueens
