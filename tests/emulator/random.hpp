// The source of all that the emulator leaves to chance: the order of threads and blocks, and
// garbage.
#pragma once

#include <cstdint>
#include <random>
#include <utility>

namespace emulator {

/// `std::mt19937_64`, with a view of its next number.
class Random {
 public:
  using result_type = std::mt19937_64::result_type;

  explicit Random(std::uint64_t seed) : engine_(seed), next_(engine_()) {}

  static constexpr result_type min() { return std::mt19937_64::min(); }
  static constexpr result_type max() { return std::mt19937_64::max(); }

  result_type operator()() { return std::exchange(next_, engine_()); }

  [[nodiscard]] result_type peek() const { return next_; }

 private:
  std::mt19937_64 engine_;
  result_type next_;
};

}  // namespace emulator
