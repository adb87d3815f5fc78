#include "tests/helpers/populations.hpp"

#include <cstdlib>
#include <random>
#include <utility>

namespace nqueens::testing {

std::vector<std::int64_t> random_columns(std::size_t count, std::size_t n) {
  std::mt19937_64 random(count + n);
  std::vector<std::int64_t> columns(count * n);
  for (std::int64_t& column : columns) column = static_cast<std::int64_t>(random() % n);
  return columns;
}

std::vector<std::uint64_t> attacking_pairs(const std::vector<std::int64_t>& columns,
                                           std::size_t n) {
  std::vector<std::uint64_t> pairs(columns.size() / n);
  for (std::size_t queen = 0; queen < columns.size(); ++queen) {
    for (std::size_t above = queen - (queen % n); above < queen; ++above) {
      const std::int64_t across = std::abs(columns[queen] - columns[above]);
      if (across == 0 || std::cmp_equal(across, queen - above)) ++pairs[queen / n];
    }
  }
  return pairs;
}

}  // namespace nqueens::testing
