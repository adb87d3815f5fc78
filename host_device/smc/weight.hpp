// A particle's weight, which may be as large as a count: 2^100,000. Only exactly rounded operations
// are used, so the CPU and the GPU get the same bits.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "host_device/smc/guide.hpp"

namespace nqueens::smc {

inline constexpr int kMantissaBits = 52;
inline constexpr std::int64_t kExponentBias = 1023;

/// Exact at whole powers, and linear between them. `power` is clamped to a double's range.
constexpr double rough_exp2(std::int64_t power) {
  constexpr std::int64_t kLimit = std::int64_t{1000} << kLogBits;
  const std::int64_t biased =
      std::max(-kLimit, std::min(power, +kLimit)) + (kExponentBias << kLogBits);
  return std::bit_cast<double>(biased << (kMantissaBits - kLogBits));
}

/// `mantissa` x 2^`exponent`.
struct Weight {
  double mantissa = 0;
  std::int64_t exponent = 0;

  constexpr void multiply(double factor) {
    constexpr int kShift = 64;
    mantissa *= factor;
    if (mantissa < 0x1p64) return;
    mantissa *= 0x1p-64;
    exponent += kShift;
  }

  constexpr void add(const Weight& other) {
    if (other.mantissa == 0) return;
    if (mantissa == 0) exponent = other.exponent;
    mantissa += other.mantissa * rough_exp2((other.exponent - exponent) * (1 << kLogBits));
  }

  /// The inverse of `rough_exp2`.
  [[nodiscard]] constexpr Log rough_log() const {
    return static_cast<Log>((std::bit_cast<std::int64_t>(mantissa) >> (kMantissaBits - kLogBits)) +
                            ((exponent - kExponentBias) * (1 << kLogBits)));
  }

  friend bool operator==(const Weight&, const Weight&) = default;
};

}  // namespace nqueens::smc
