// Highway compiles this file once for each instruction set, and picks one at run time.
#include "host/smc/simd_population.hpp"

#include <array>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/smc/simd_population.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nqueens::smc::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::uint8_t, kChunk> kBytes;
constexpr int kLanes = hn::MaxLanes(kBytes);

HWY_INLINE auto weights_at(const RowView& row, int first) {
  return hn::And(
      hn::And(hn::LoadU(kBytes, row.weights + first), hn::LoadU(kBytes, row.columns + first)),
      hn::And(hn::LoadU(kBytes, row.rising + first), hn::LoadU(kBytes, row.falling + first)));
}

/// The compiler vectorises the loops that take a function.
struct VectorTeam {
  static void once(auto action) { action(); }
  static int lowest(Mask mask) { return std::countr_zero(mask); }

  static void for_each(int count, auto visit) {
    for (int i = 0; i < count; ++i) visit(i);
  }

  static void for_each_row(auto visit) {
    HWY_UNROLL(1)  // Unrolled, it would not be vectorised.
    for (int i = 0; i < kMaxEndgame; ++i) visit(i);
  }

  static int sum(int count, auto term) {
    int total = 0;
    for (int i = 0; i < count; ++i) total += term(i);
    return total;
  }

  static int least_of_rows(auto key) {
    std::uint16_t least = 0xFFFF;
    HWY_UNROLL(1)  // Unrolled, it would not be vectorised.
    for (int i = 0; i < kMaxEndgame; ++i) least = std::min(least, key(i));
    return least;
  }

  static std::uint32_t weigh(const RowView& row, int first, int end) {
    auto sums = hn::SumsOf8(hn::Zero(kBytes));
    for (int i = first; i < end; i += kLanes) sums = hn::Add(sums, hn::SumsOf8(weights_at(row, i)));
    return static_cast<std::uint32_t>(
        hn::GetLane(hn::SumOfLanes(hn::DFromV<decltype(sums)>(), sums)));
  }

  static Mask open_in(const RowView& row, int first) {
    Mask open = 0;
    for (int i = 0; i < kChunk; i += kLanes) {
      std::array<std::uint8_t, 8> bytes{};
      hn::StoreMaskBits(kBytes, hn::Ne(weights_at(row, first + i), hn::Zero(kBytes)), bytes.data());
      open |= static_cast<Mask>(std::bit_cast<std::uint64_t>(bytes)) << i;
    }
    return open;
  }

  /// It finds the group of eight, and then the square, by counting the running totals that fall
  /// short.
  static int locate(const RowView& row, int first, std::uint32_t weight) {
    constexpr int kGroup = 8;
    std::array<std::uint8_t, kChunk> weights;
    for (int i = 0; i < kChunk; i += kLanes)
      hn::StoreU(weights_at(row, first + i), kBytes, &weights[i]);
    constexpr std::uint64_t kLowBytes = 0x00FF00FF00FF00FF;
    constexpr std::uint64_t kOnes = 0x0001000100010001;
    const auto words = std::bit_cast<std::array<std::uint64_t, kChunk / kGroup>>(weights);
    int group = 0;
    std::uint64_t before = 0;
    std::uint64_t total = 0;
    for (int i = 0; i + 1 < kChunk / kGroup; ++i) {
      total += ((words[i] & kLowBytes) + (words[i] >> 8 & kLowBytes)) * kOnes >> 48;
      const std::uint64_t falls_short = total <= weight ? 1 : 0;
      group += static_cast<int>(falls_short);
      before = std::max(before, total * falls_short);
    }
    // Multiplying by `kOnes` turns four 16-bit fields into their running totals.
    const std::uint64_t odd = words[group] >> 8 & kLowBytes;
    const std::uint64_t to_odd = ((words[group] & kLowBytes) + odd) * kOnes;
    const std::uint64_t limit = (0x8000 + weight - before) * kOnes;
    const std::uint64_t short_fields =
        ((limit - to_odd) >> 15 & kOnes) + ((limit - (to_odd - odd)) >> 15 & kOnes);
    return (kGroup * group) + static_cast<int>(short_fields * kOnes >> 48);
  }
};

struct Callbacks {
  static constexpr bool kWantsSolutions = true;

  void on_stage(int stage, Log promise) const {
    if (*stages) (*stages)(stage, promise);
  }
  void on_solution(const Weight& weight, const std::uint16_t* path) const {
    if (*solutions) (*solutions)(weight, path);
  }

  const CpuPopulations::OnSolution* solutions;
  const CpuPopulations::OnStage* stages;
};

[[gnu::flatten]] Weight run_population(const Guide& guide, Workspace& space, std::uint8_t* lines,
                                       std::uint16_t* path, std::uint64_t seed,
                                       std::uint64_t number,
                                       const CpuPopulations::OnSolution& on_solution,
                                       const CpuPopulations::OnStage& on_stage) {
  const Callbacks callbacks{&on_solution, &on_stage};
  return Population<VectorTeam, HostPhilox>(guide, space, lines, path, seed, number).run(callbacks);
}

}  // namespace
}  // namespace nqueens::smc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::smc {

HWY_EXPORT(run_population);

Weight CpuPopulations::run(std::uint64_t seed, std::uint64_t number, const OnSolution& on_solution,
                           const OnStage& on_stage) {
  return HWY_DYNAMIC_DISPATCH(run_population)(guide_, space_, lines_.data(), path_.data(), seed,
                                              number, on_solution, on_stage);
}

}  // namespace nqueens::smc
#endif
