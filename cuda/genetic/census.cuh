// Measures a GPU's populations, and finds their clones and their solutions, without copying them to
// the host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stop_token>
#include <vector>

#include "cuda/genetic/views.cuh"
#include "cuda/runtime/transfer.hpp"
#include "host_device/genetic/populations.hpp"

namespace nqueens::cuda {

class Census {
 public:
  Census(const genetic::Layout& layout, std::size_t islands, Individuals boards)
      : layout_(layout), islands_(islands), boards_(boards) {}

  /// The device memory that it takes for at most this many keys.
  [[nodiscard]] static double bytes_needed(double keys);

  // These two are members of `genetic::Variety`.
  [[nodiscard]] std::uint64_t boards(Stream& stream, const std::stop_token& stop);
  [[nodiscard]] std::uint64_t repeats(Stream& stream, const std::stop_token& stop);

  void reject_clones(Stream& stream, const PopulationsView& batch, const std::stop_token& stop);

  [[nodiscard]] std::vector<genetic::Member> solutions(Stream& stream);

 private:
  template <class Keys>
  std::uint64_t visit_keys(Stream& stream, const Keys& keys, std::size_t groups,
                           const std::stop_token& stop);

  genetic::Layout layout_;
  std::size_t islands_;
  Individuals boards_;
  Mirror<std::uint64_t> total_{1};
  Growing<DeviceBuffer<std::uint64_t>> keys_;
  Growing<DeviceBuffer<Index>> numbers_;
  Growing<Mirror<std::uint64_t>> terms_;
  Growing<Mirror<genetic::Member>> solutions_;
};

}  // namespace nqueens::cuda
