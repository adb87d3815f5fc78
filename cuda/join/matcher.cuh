// Launches the third stage of the join, which counts the pairs of keys that fit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "cuda/join/views.cuh"
#include "cuda/runtime/stream.hpp"
#include "cuda/runtime/transfer.hpp"

namespace nqueens::cuda {

class Matcher {
 public:
  explicit Matcher(std::size_t max_joins);

  /// Returns each join's weighted pairs. Join j has lists 2j and 2j + 1, and `lists` is the host's
  /// copy of `keys.lists`.
  [[nodiscard]] std::vector<std::uint64_t> run(Stream& stream, const KeysView& keys,
                                               std::span<const KeyList> lists, const KeyTile* tiles,
                                               const std::stop_token& stop);

 private:
  std::size_t shared_bytes_;
  std::size_t multiprocessors_;
  Mirror<std::uint64_t> first_tasks_;
  Mirror<std::uint64_t> progress_;  ///< Each join's pairs, and then the next task.
};

}  // namespace nqueens::cuda
