// The second and third stages of the CPU join: buckets one half's keys into blocks, and matches
// each block with the other half's keys that could fit it.
#pragma once

#include <cstddef>
#include <stop_token>

#include "host/engines/join/lists.hpp"

namespace nqueens::join {

struct MatchSpace {
  List spare;              ///< At least as long as the longer half. More is faster.
  std::size_t block_keys;  ///< A limit; vectors have their own.
};

/// The weighted pairs that share no key bit. It reorders the lists, and each must be under 2^31
/// long. Once `stop` is requested this returns at once, with a number that means nothing.
[[nodiscard]] std::uint64_t match(Fillings one, Fillings other, detail::Key key_bits,
                                  const MatchSpace& space, const std::stop_token& stop);

}  // namespace nqueens::join
