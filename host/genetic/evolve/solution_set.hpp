// The different solutions that a run has found, in the order in which it found them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "host/genetic/evolve/genomes.hpp"

namespace nqueens::genetic {

class SolutionSet {
 public:
  /// Returns whether the board is new.
  bool add(std::span<const std::uint32_t> board) {
    const std::size_t hash = std::hash<std::string_view>()(bytes_of(board));
    for (auto [same, end] = starts_.equal_range(hash); same != end; ++same) {
      if (std::ranges::equal(board, std::span(columns_).subspan(same->second, board.size())))
        return false;
    }
    starts_.emplace(hash, columns_.size());
    columns_.insert(columns_.end(), board.begin(), board.end());
    return true;
  }

  [[nodiscard]] std::size_t size() const { return starts_.size(); }

  /// N for each solution.
  [[nodiscard]] const std::vector<std::uint32_t>& columns() const { return columns_; }

 private:
  std::vector<std::uint32_t> columns_;
  std::unordered_multimap<std::size_t, std::size_t> starts_;  ///< In `columns_`, by hash.
};

}  // namespace nqueens::genetic
