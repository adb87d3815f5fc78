// Fuzzes the board reader: any bytes must give a valid board or an `InputError`.
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "host/board/rules.hpp"
#include "host/io/notation/board_file.hpp"
#include "host/support/text_normaliser.hpp"
#include "nqueens/errors.hpp"

// NOLINTNEXTLINE(readability-identifier-naming, misc-use-internal-linkage)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  nqueens::Board board;
  try {
    const std::string text =
        nqueens::normalise_text({reinterpret_cast<const char*>(data), size}, "f");
    board = nqueens::notation::parse_board({"f", text});
  } catch (const nqueens::InputError&) {
    return 0;
  }
  if (checked(board) != board || board.rows > nqueens::kMaxSearchSide) std::abort();
  return 0;
}
