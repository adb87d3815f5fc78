#include "host/io/draw/limits.hpp"

#include <fmt/format.h>

#include "nqueens/errors.hpp"

namespace nqueens {

void require_drawable(const Board& board) {
  if (std::max(board.rows, board.columns) <= kMaxSearchSide) return;
  throw InputError(fmt::format("a picture takes sides up to {}, not {}x{}; use the list format",
                               kMaxSearchSide, board.rows, board.columns));
}

void PictureBudget::add(const Board& board, std::size_t queens) {
  constexpr std::size_t kMaxPictures = 1000;
  constexpr std::size_t kMaxMarked = 1'000'000;
  require_drawable(board);
  marked_ += board.blocked.size() + queens;
  if (++pictures_ <= kMaxPictures && marked_ <= kMaxMarked) return;
  throw InputError(
      fmt::format("there is too much to draw: at most {} boards, with {} queens and blocked "
                  "squares in all. Take "
                  "fewer, as with list --limit {}",
                  kMaxPictures, kMaxMarked, pictures_ - 1));
}

}  // namespace nqueens
