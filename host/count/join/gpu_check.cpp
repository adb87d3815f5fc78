#include "host/count/join/gpu_check.hpp"

#include <fmt/format.h>

#include <vector>

#include "host/count/join/cpu_join.hpp"
#include "host/count/join/gpu_join.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::join {
namespace {

using detail::Join;
using detail::Mark;

constexpr int kBoardSize = 14;
constexpr int kLeastBits = 32;

/// The same join with its key bits spread out, so that it takes the tables of a larger board.
Join widened(Join join, int bits) {
  join.key_bits = 0;
  for (detail::Half& half : join.halves) {
    for (auto* marks : {&half.leftward, &half.rightward}) {
      for (Mark& mark : *marks) {
        if (mark >= Mark::first_inner) continue;
        const int bit = static_cast<int>(mark) * bits / kLeastBits;
        mark = static_cast<Mark>(bit);
        join.key_bits |= detail::Key{1} << bit;
      }
    }
  }
  return join;
}

}  // namespace

void check_against_cpu(int device) {
  const Units units(kBoardSize);
  std::vector<Join> joins;
  for (int bits = kLeastBits; bits <= detail::kMaxKeyBits; bits += 4) {
    joins.push_back(widened(units[joins.size()].join, bits));
  }
  CpuJoin cpu(units.row_sets());
  // Full tiles, as in a real count; and small ones, which these few keys must be bucketed into.
  for (const detail::JoinLimits limits : {detail::JoinLimits{}, {.block_keys = 32}}) {
    const std::vector<Uint128> pairs = GpuJoin(device, units.row_sets(), limits).count(joins);
    for (std::size_t i = 0; i < joins.size(); ++i) {
      if (const Uint128 expected = cpu.count(joins[i]); pairs[i] != expected) {
        throw MachineError(fmt::format(
            "it joined {} pairs in a test where the CPU counts {}; check the card and its driver",
            pairs[i], expected));
      }
    }
  }
}

}  // namespace nqueens::join
