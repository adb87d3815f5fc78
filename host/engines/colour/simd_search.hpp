// Counts triples on the CPU, on the calling thread.
#pragma once

#include <memory>
#include <stop_token>

#include "nqueens/detail/colour/triples.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens::colour {

struct Workspace;

class SimdSearch {
 public:
  SimdSearch();
  SimdSearch(const SimdSearch&) = delete;
  SimdSearch& operator=(const SimdSearch&) = delete;
  ~SimdSearch();

  /// The weighted solutions of the batch's triples, or a meaningless number after a stop. Throws
  /// `MachineError` if an entry of the table is too large.
  [[nodiscard]] Uint128 count(const detail::ColourBoard& board, const detail::TripleBatch& batch,
                              const std::stop_token& stop = {});

 private:
  std::unique_ptr<Workspace> workspace_;
};

}  // namespace nqueens::colour
