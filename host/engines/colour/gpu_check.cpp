#include "host/engines/colour/gpu_check.hpp"

#include <fmt/format.h>

#include <array>
#include <cassert>

#include "host/board/rules.hpp"
#include "host/engines/colour/batch.hpp"
#include "host/engines/colour/gpu_counter.hpp"
#include "host/engines/colour/simd_search.hpp"
#include "host/schedule/miscount_error.hpp"

namespace nqueens::colour {
namespace {

struct CheckCase {
  int board_size;
  Tile tile;
  std::uint32_t max_black_prefixes;
  std::uint32_t max_white_prefixes;
};

}  // namespace

void check_against_cpu(int device) {
  const std::array cases{
      // Dummy rows, and ties in the symmetry.
      CheckCase{
          12, {0b011010, {0b110001, 0b111000}, {0b000111, 0b011001, 0b011100, 0b100011}}, 100, 100},
      // Several warps per block, and white is the colour that fills the table.
      CheckCase{25, {0b1100100101001, {0b1101000100101}, {0b101001001001}}, 24, 24},
      // The largest table, and more than `kStackedRows` rows, on several lanes of each warp.
      CheckCase{32, {0b1011010010101101, {0b1110010101001011}, {0b1101001101001101}}, 100, 2}};
  GpuCounter gpu(device);
  SimdSearch cpu;
  for (const auto& [board_size, tile, max_black, max_white] : cases) {
    const Units units(checked(Board::square(board_size)));
    detail::TripleBatch batch;
    add_tile(units, tile, batch);
    for (const detail::Triple triple : batch.triples) {
      subsample(batch, batch.lists[triple.black], max_black);
      subsample(batch, batch.lists[triple.white], max_white);
    }
    const Uint128 counted = gpu.count(units.board(), batch);
    const Uint128 expected = cpu.count(units.board(), batch);
    assert(expected > 0);
    if (counted != expected) {
      throw MiscountError(fmt::format(
          "it counted {} by colours in a test where the CPU counts {}; check the card and its "
          "driver",
          counted, expected));
    }
  }
}

}  // namespace nqueens::colour
