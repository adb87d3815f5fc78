// The textbook algorithm, kept slow and obvious on purpose: it is the oracle for every other
// search, and shares no code with them.
#pragma once

#include <functional>
#include <stop_token>
#include <vector>

#include "host_device/piece.hpp"
#include "nqueens/board.hpp"
#include "nqueens/trace.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens::reference {

/// `queens[row]` is the column of that row's queen, or `kEmpty`.
using Queens = std::vector<int>;

inline constexpr int kEmpty = kNoQueen;

/// Whether pieces on two squares of different rows attack each other. A torus has this `size`.
[[nodiscard]] bool attack(const Piece& piece, int size, Square a, Square b);

/// Whether no ordinary queen attacks this square of an empty row.
[[nodiscard]] bool is_safe(const Queens& queens, int row, int column);

using StepVisitor = std::function<void(const TraceStep&)>;

// If `stop` is requested, these return at once with a meaningless number.

/// The solutions of a `checked` board.
Uint128 count(const Board& board, const std::stop_token& stop = {},
              const StepVisitor& on_step = {});

/// The ways to fill the empty rows of a square board, whose queens must not attack each other.
[[nodiscard]] Uint128 count_completions(const Queens& queens, const std::stop_token& stop = {});

}  // namespace nqueens::reference
