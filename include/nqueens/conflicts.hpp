// Scores whole populations of boards, for algorithms of your own.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "nqueens/run.hpp"

namespace nqueens {

/// A view of boards in the caller's memory, as a matrix of integers. Each row of the matrix is one
/// N x N board: the column of each row's queen, from 0.
struct BoardArray {
  /// Boards that lie one after another.
  template <std::integral Column>
  BoardArray(const Column* columns, std::size_t count, std::size_t side)
      : BoardArray(columns, count, side, static_cast<std::ptrdiff_t>(side), 1) {}

  /// The queen of row r of board b is at `columns[b * between_boards + r * between_rows]`.
  template <std::integral Column>
  BoardArray(const Column* columns, std::size_t count, std::size_t side,
             std::ptrdiff_t between_boards, std::ptrdiff_t between_rows)
      : data(columns),
        column_bytes(sizeof(Column)),
        is_signed(std::is_signed_v<Column>),
        boards(count),
        n(side),
        board_stride(between_boards),
        row_stride(between_rows) {
    static_assert(sizeof(Column) <= sizeof(std::uint64_t));
  }

  const void* data;
  std::size_t column_bytes;
  bool is_signed;
  std::size_t boards;
  std::size_t n;
  std::ptrdiff_t board_stride;  ///< In elements, as is `row_stride`.
  std::ptrdiff_t row_stride;
};

struct ConflictsOptions {
  /// `automatic` means the CPU, which scores a board in about the time that sending it would take.
  Resources resources{};
  Control control{};  ///< Progress is counted in boards.
};

struct ConflictsResult {
  bool complete = false;
  std::vector<std::uint64_t> conflicts{};  ///< For each board. Empty unless `complete`.
  Backend backend = Backend::cpu;
};

/// Counts each board's pairs of queens that share a column or a diagonal, whatever stands between
/// them. A board need not be a permutation. N is at most `kMaxEvolveSize`.
/// Throws `InputError` or `MachineError`.
[[nodiscard]] ConflictsResult conflicts(const BoardArray& boards,
                                        const ConflictsOptions& options = {});

}  // namespace nqueens
