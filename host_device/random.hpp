// Counter-based random numbers, the same on the CPU and the GPU. The seed is Philox's key. The
// first word of its counter numbers a stream's blocks, and the other three name the stream.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "host_device/macros.hpp"

namespace nqueens {

/// Philox's counter, or its output.
using PhiloxBlock = std::array<std::uint32_t, 4>;

/// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011), for the host. The device uses cuRAND's.
struct HostPhilox {
  static constexpr int kRounds = 10;
  static constexpr std::array<std::uint32_t, 2> kMultipliers{0xD2511F53, 0xCD9E8D57};
  static constexpr std::array<std::uint32_t, 2> kKeySteps{0x9E3779B9, 0xBB67AE85};

  static constexpr PhiloxBlock generate(PhiloxBlock counter, std::uint64_t seed) {
    auto low_key = static_cast<std::uint32_t>(seed);
    auto high_key = static_cast<std::uint32_t>(seed >> 32);
    for (int round = 0; round < kRounds;
         ++round, low_key += kKeySteps[0], high_key += kKeySteps[1]) {
      const std::uint64_t first = std::uint64_t{kMultipliers[0]} * counter[0];
      const std::uint64_t second = std::uint64_t{kMultipliers[1]} * counter[2];
      counter = {static_cast<std::uint32_t>(second >> 32) ^ counter[1] ^ low_key,
                 static_cast<std::uint32_t>(second),
                 static_cast<std::uint32_t>(first >> 32) ^ counter[3] ^ high_key,
                 static_cast<std::uint32_t>(first)};
    }
    return counter;
  }
};

struct ExactDraws {
  /// Lemire's test of the lower half of a word times `bound`.
  static constexpr bool accepts(std::uint32_t fraction, std::uint32_t bound) {
    return fraction >= bound || fraction >= (0 - bound) % bound;
  }
};

/// The words of one stream, made a block at a time. The genetic algorithm has quicker versions for
/// the CPU.
template <class Philox>
class Words : public ExactDraws {
 public:
  NQUEENS_HOST_DEVICE Words(std::uint64_t seed, PhiloxBlock counter, Philox /*philox*/)
      : seed_(seed), counter_(counter) {}

  /// Words 4 x `number` onwards, for threads that each need their own part of the stream.
  [[nodiscard]] NQUEENS_HOST_DEVICE PhiloxBlock block(std::uint32_t number) const {
    return Philox::generate({number, counter_[1], counter_[2], counter_[3]}, seed_);
  }

  NQUEENS_HOST_DEVICE std::uint32_t word() {
    if (words_left_ == 0) {
      words_ = block(counter_[0]++);
      words_left_ = 4;
    }
    // The words are shifted instead of indexed, so that a GPU keeps them in registers.
    const std::uint32_t next = words_[0];
    words_ = {words_[1], words_[2], words_[3], 0};
    --words_left_;
    return next;
  }

 private:
  std::uint64_t seed_;
  PhiloxBlock counter_;
  PhiloxBlock words_{};
  int words_left_ = 0;
};

/// A stream of random numbers.
template <class Philox>
class Random : public Words<Philox> {
 public:
  using Words<Philox>::word;

  NQUEENS_HOST_DEVICE Random(std::uint64_t seed, PhiloxBlock counter, Philox philox = {})
      : Words<Philox>(seed, counter, philox) {}

  /// Exactly uniform in [0, `bound`), by Lemire's method. Plain scaling would have a 2% bias at a
  /// bound of 100 million.
  NQUEENS_HOST_DEVICE std::uint32_t below(std::uint32_t bound) {
    while (true) {
      const std::uint64_t scaled = std::uint64_t{word()} * bound;
      if (this->accepts(static_cast<std::uint32_t>(scaled), bound)) [[likely]]
        return static_cast<std::uint32_t>(scaled >> 32);
    }
  }

  NQUEENS_HOST_DEVICE std::uint32_t below_except(std::uint32_t bound, std::uint32_t excluded) {
    const std::uint32_t drawn = below(bound - 1);
    return drawn < excluded ? drawn : drawn + 1;
  }

  /// Two different numbers below `bound`, the lower first. Every such pair is equally likely.
  NQUEENS_HOST_DEVICE std::array<std::uint32_t, 2> ordered_pair(std::uint32_t bound) {
    const std::uint32_t one = below(bound);
    const std::uint32_t drawn =
        below(bound - 1);  // The other is this, or the next if it is not below `one`.
    return {std::min(one, drawn), std::max(one, drawn + 1)};
  }

  /// Uniform between 0 and 1, and never either.
  NQUEENS_HOST_DEVICE double fraction() {
    const std::uint64_t high = word();
    return (static_cast<double>(high << 20 | word() >> 12) + 0.5) * 0x1p-52;
  }

  /// True with probability `chance` / 2^32.
  NQUEENS_HOST_DEVICE bool happens(std::uint64_t chance) { return word() < chance; }
};

}  // namespace nqueens
