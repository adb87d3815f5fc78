// The second and third stages of the CPU join: buckets one half's keys into blocks, and matches
// each block with the other half's keys that could fit it.
#pragma once

#include <cstddef>
#include <stop_token>

#include "host/engines/join/lists.hpp"

namespace nqueens::join {

struct MatchWorkspace {
  ListView spare;          ///< Scratch, at least as long as the longer list. More is faster.
  std::size_t block_keys;  ///< A maximum; the vector width sets another.
};

/// Counts the weighted pairs that share no key bit. It reorders the lists, each of which must have
/// fewer than 2^31 keys. Once `stop` is requested it returns at once, with a meaningless result.
[[nodiscard]] std::uint64_t match(Fillings one, Fillings other, detail::Key key_bits,
                                  const MatchWorkspace& workspace, const std::stop_token& stop);

}  // namespace nqueens::join
