// The estimated heat map. A square's share is a ratio of two sums over independent populations: the
// weight of the solutions that use it, and that of all solutions. Its error is by the delta method.
// Squares that a symmetry of the board exchanges are pooled.
#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>
#include <vector>

#include "host/board/symmetry.hpp"
#include "host/search/heatmap/maps.hpp"

namespace nqueens::heat {
namespace {

constexpr std::uint64_t kMinPopulations = 4;

class ShareSums {
 public:
  explicit ShareSums(const Board& board) : orbit_of_(std::size_t{1} * board.rows * board.columns) {
    const std::vector<Symmetry> symmetries = symmetries_of(board);
    for (int square = 0; std::cmp_less(square, orbit_of_.size()); ++square) {
      int first = square;
      for (const Symmetry symmetry : symmetries) {
        const auto [row, column] = symmetry.image({square / board.columns, square % board.columns},
                                                  board.rows, board.columns);
        first = std::min(first, (row * board.columns) + column);
      }
      if (first == square) orbits_.emplace_back();
      orbit_of_[square] = first == square ? static_cast<int>(orbits_.size()) - 1 : orbit_of_[first];
      ++orbits_[orbit_of_[square]].squares;
    }
  }

  /// What one population has found so far, as multiples of 2^`exponent`.
  struct Finds {
    std::vector<double> by_orbit;
    std::vector<int> orbits;  ///< Those that are not 0.
    std::int64_t exponent = 0;

    void add(int orbit, double weight) {
      if (by_orbit[orbit] == 0) orbits.push_back(orbit);
      by_orbit[orbit] += weight;
    }
  };

  [[nodiscard]] Finds no_finds() const { return {std::vector<double>(orbits_.size()), {}}; }
  [[nodiscard]] int orbit_of(int square) const { return orbit_of_[square]; }
  [[nodiscard]] bool has_enough() const { return populations_ >= kMinPopulations; }

  /// Takes a population that found something, and clears its finds.
  void add(const smc::Weight& weight, Finds& finds) {
    const std::scoped_lock lock(mutex_);
    if (populations_++ == 0) exponent_ = weight.exponent;
    const double all = std::ldexp(weight.mantissa, static_cast<int>(weight.exponent - exponent_));
    const double scale = std::ldexp(1.0, static_cast<int>(finds.exponent - exponent_));
    total_ += all;
    total_squared_ += all * all;
    for (const int number : finds.orbits) {
      Orbit& orbit = orbits_[number];
      const double own = scale * std::exchange(finds.by_orbit[number], 0);
      orbit.sum += own;
      orbit.squared += own * own;
      orbit.times_total += own * all;
    }
    finds.orbits.clear();
  }

  [[nodiscard]] HeatmapResult result() const {
    HeatmapResult made{.complete = true};
    for (const int number : orbit_of_) {
      const Orbit& orbit = orbits_[number];
      const double ratio = orbit.sum / total_;
      const double spread =
          orbit.squared - (2 * ratio * orbit.times_total) + (ratio * ratio * total_squared_);
      made.shares.push_back(ratio / orbit.squares);
      made.errors.push_back(std::sqrt(std::max(0.0, spread)) / total_ / orbit.squares);
    }
    return made;
  }

 private:
  struct Orbit {
    int squares = 0;
    double sum = 0;
    double squared = 0;
    double times_total = 0;
  };

  std::vector<int> orbit_of_;
  std::vector<Orbit> orbits_;
  std::mutex mutex_;
  std::uint64_t populations_ = 0;
  std::int64_t exponent_ = 0;  ///< The sums are multiples of 2 to this power.
  double total_ = 0;
  double total_squared_ = 0;
};

}  // namespace

HeatmapResult estimate_shares(const Board& board, std::uint64_t seed, int threads,
                              smc::Allowance& time) {
  const smc::Plan plan(board, time.control().stop);
  if (plan.is_impossible() ||
      (plan.is_exact() && smc::CpuPopulations(plan.guide()).run(seed, 0).mantissa == 0))
    return {.complete = true, .exact = true};
  ShareSums sums(board);
  std::vector<ShareSums::Finds> finds(threads, sums.no_finds());
  smc::run_on_threads(
      plan, threads, time,
      [&](std::size_t thread, smc::CpuPopulations& populations, std::uint64_t number) {
        ShareSums::Finds& own = finds[thread];
        std::vector<int> columns;
        const smc::Weight total = populations.run(
            seed, number, [&](const smc::Weight& weight, const std::uint16_t* path) {
              if (own.orbits.empty()) own.exponent = weight.exponent;
              const double scaled =
                  std::ldexp(weight.mantissa, static_cast<int>(weight.exponent - own.exponent));
              plan.read_path(path, columns);
              for (int row = 0; row < board.rows; ++row) {
                if (columns[row] != kNoQueen)
                  own.add(sums.orbit_of((row * board.columns) + columns[row]), scaled);
              }
            });
        if (total.mantissa > 0) sums.add(total, own);
      });
  return sums.has_enough() ? sums.result() : HeatmapResult();
}

}  // namespace nqueens::heat
