#include "host/engines/join/gpu_check.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <span>
#include <vector>

#include "host/engines/join/cpu_join.hpp"
#include "host/engines/join/gpu_join.hpp"
#include "host/schedule/miscount_error.hpp"

namespace nqueens::join {
namespace {

using detail::DiagonalBit;
using detail::Join;

/// The same join with its key bits spread evenly over a key `bits` wide, so that a small board
/// exercises the table layouts of a large one.
Join widened(Join join, int bits) {
  const int highest = static_cast<int>(std::bit_width(join.key_bits)) - 1;
  join.key_bits = 0;
  for (detail::Half& half : join.halves) {
    for (auto* diagonals : {&half.leftward, &half.rightward}) {
      for (DiagonalBit& diagonal : *diagonals) {
        if (diagonal >= DiagonalBit::first_inner) continue;
        const int bit = static_cast<int>(diagonal) * (bits - 1) / highest;
        diagonal = static_cast<DiagonalBit>(bit);
        join.key_bits |= detail::Key{1} << bit;
      }
    }
  }
  return join;
}

void check(int device, const Units& units, std::span<const Join> joins, detail::JoinLimits limits) {
  const std::vector<Uint128> pairs = GpuJoin(device, units.row_sets(), limits).count(joins);
  CpuJoin cpu(units.row_sets());
  for (std::size_t i = 0; i < joins.size(); ++i) {
    if (const Uint128 expected = cpu.count(joins[i]); pairs[i] != expected) {
      throw MiscountError(fmt::format(
          "it joined {} pairs in a test where the CPU counts {}; check the card and its driver",
          pairs[i], expected));
    }
  }
}

}  // namespace

void check_against_cpu(int device) {
  const Units small(14);
  std::vector<Join> joins;
  for (int bits = 32; bits <= detail::kMaxKeyBits; bits += 2) {
    joins.push_back(widened(small[joins.size()].join, bits));
  }
  check(device, small, joins, {.block_keys = 32});

  // Lists of several whole tiles, as in a real count.
  const Units larger(18);
  check(device, larger, std::array{larger[0].join}, {});
}

}  // namespace nqueens::join
