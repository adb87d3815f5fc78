#include "host/smc/plan.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "host/board/symmetry.hpp"
#include "host/smc/simd_population.hpp"
#include "host/support/stop.hpp"

namespace nqueens::smc {
namespace {

/// A stage comes when the rows left have fallen to this share of those at the last.
constexpr double kStageRatio = 0.8;
/// The endgame is the longest that is likely to have at most this many solutions.
constexpr double kMaxEndgameSolutions = 1.5;
/// A board that is likely to have no more than this is all endgame.
constexpr double kMaxListedSolutions = 3e4;
/// The work in a population, and in the trial run that sets the levels, in squares scanned.
constexpr double kPopulationSquares = 2e5;
constexpr double kPilotSquares = 4e7;
constexpr double kMinPilotRoots = 48;
/// A step takes as long as scanning this many more squares.
constexpr double kSquaresPerStep = 500;
constexpr std::uint64_t kPilotSeed = 0x9E3779B97F4A7C15;

Log to_log(double value) {
  return static_cast<Log>(std::lround(std::log2(value) * (1 << kLogBits)));
}

double squares_per_root(const Guide& guide) {
  return 1 + (guide.steps * (guide.stride + kSquaresPerStep));
}

}  // namespace

Plan::Plan(const Board& board, const std::stop_token& stop)
    : is_transposed_(board.rows > board.columns),
      board_rows_(board.rows),
      fixed_(board.fixed),
      squares_(is_transposed_ ? transposed(board) : board, stop) {
  if (is_impossible()) return;
  if (squares_.queens() == 0) squares_.sizes.steps = squares_.sizes.skips = 0;
  set_weights(fit_density(squares_, stop), stop);
  if (is_exact()) return;
  set_levels(stop);
  squares_.sizes.roots =
      static_cast<int>(std::ceil(kPopulationSquares / squares_per_root(guide())));
}

bool Plan::is_exact() const {
  return squares_.sizes.endgame == squares_.sizes.steps && squares_.sizes.skips == 0;
}

Guide Plan::guide() const {
  Guide made = squares_.sizes;
  made.stage_count = static_cast<int>(stages_.size());
  made.row_of_step = squares_.row_of_step.data();
  made.weights = squares_.weights.data();
  made.stages = stages_.data();
  made.prices = prices_.data();
  return made;
}

double Plan::log_factor() const {
  const Guide& sizes = squares_.sizes;
  double log_choices = 0;
  for (int i = 0; i < sizes.skips; ++i) log_choices += std::log((sizes.steps - i) / (i + 1.0));
  return log_choices - std::log(sizes.roots);
}

/// A square's weight is its chance, given that its three lines are still free.
void Plan::set_weights(const Density& density, const std::stop_token& stop) {
  constexpr float kLeastChance = 1e-6F;
  const Guide& sizes = squares_.sizes;
  std::vector<float> still_free(sizes.lines(), 1);
  std::vector<float> chances(sizes.stride);
  std::vector<float> given_free(sizes.stride);
  std::vector<double> log_open;
  for (int step = 0, next_stage = sizes.steps; step < sizes.steps; ++step) {
    throw_if_stopped(stop);
    const int left = sizes.steps - step;
    if (left <= next_stage || left <= kMaxEndgame) {
      if (step > 0) add_stage(step, density, still_free);
      next_stage = static_cast<int>(kStageRatio * left);
    }
    chances_in_row(squares_, density, step, chances);
    const int row = squares_.row_of_step[step];
    float* columns = still_free.data();
    float* rising = columns + sizes.rising(row);
    float* falling = columns + sizes.falling(row);
    const std::span<std::uint8_t> weights = squares_.row(step);
    for (int i = 0; i < sizes.stride; ++i) given_free[i] = columns[i] * rising[i] * falling[i];
    if (left <= kMaxEndgame)
      log_open.push_back(
          std::log(std::inner_product(weights.begin(), weights.end(), given_free.begin(), 0.0)));
    for (int i = 0; i < sizes.stride; ++i) given_free[i] = chances[i] / given_free[i];
    for (float* lines : {columns, rising, falling}) {
      for (int i = 0; i < sizes.stride; ++i)
        lines[i] = std::max(lines[i] - chances[i], kLeastChance);
    }
    // Positive floats are in the order of their bits, and a maximum of integers vectorises.
    std::int32_t most = 1;
    for (const float weight : given_free)
      most = std::max(most, std::bit_cast<std::int32_t>(weight));
    const float scale = 254 / std::max(std::bit_cast<float>(most), 1e-30F);
    for (int i = 0; i < sizes.stride; ++i)
      weights[i] =
          static_cast<std::uint8_t>(weights[i] * (1 + static_cast<int>(scale * given_free[i])));
  }
  choose_endgame(log_open);
}

/// Taking a line multiplies the likely number of completions by its factor over its chance to be
/// free.
void Plan::add_stage(int step, const Density& density, const std::vector<float>& still_free) {
  constexpr Log kMaxPrice = 30'000;
  const Guide& sizes = squares_.sizes;
  std::vector<Log> prices(sizes.lines());
  for (int line = 0; line < sizes.lines(); ++line)
    prices[line] = to_log(still_free[line] / density.of_line[line]);
  if (squares_.spare_columns == 0) {
    // Every particle has as many free columns, so only the differences between their prices matter.
    std::vector<Log> own(prices.begin(), prices.begin() + squares_.columns);
    std::ranges::nth_element(own, own.begin() + (squares_.columns / 2));
    for (int column = 0; column < sizes.stride; ++column)
      prices[column] -= own[squares_.columns / 2];
  }
  for (const Log price : prices)
    prices_.push_back(static_cast<std::int16_t>(std::clamp(price, -kMaxPrice, kMaxPrice)));
  double per_skip = 0;
  for (int earlier = 0; sizes.skips > 0 && earlier < step; ++earlier)
    per_skip += to_log(1.0 * squares_.queens() / sizes.steps / density.of_step[earlier]);
  stages_.push_back({.step = step, .per_skip = static_cast<Log>(per_skip / step)});
}

/// `log_open` has the logarithm of the likely number of open squares, for each of the last steps.
void Plan::choose_endgame(const std::vector<double>& log_open) {
  Guide& sizes = squares_.sizes;
  const int most = std::min(sizes.steps, kMaxEndgame - squares_.spare_columns);
  double log_solutions = 0;
  for (int rows = 1; rows <= most; ++rows) {
    log_solutions += log_open[log_open.size() - rows];
    if (log_solutions <= std::log(rows == sizes.steps ? kMaxListedSolutions : kMaxEndgameSolutions))
      sizes.endgame = rows;
  }
  std::erase_if(stages_,
                [&](const Stage& stage) { return stage.step > sizes.steps - sizes.endgame; });
  prices_.resize(stages_.size() * sizes.lines());
}

/// A trial run finds the mean promise at each stage. Later rows add more of the variance, for no
/// more cost, so they are given more particles.
void Plan::set_levels(const std::stop_token& stop) {
  const Guide own = guide();
  CpuPopulations populations(own);
  std::vector<Weight> totals(stages_.size());
  const auto roots =
      static_cast<int>(std::max(kMinPilotRoots, kPilotSquares / squares_per_root(own)));
  for (int root = 0; root < roots; ++root) {
    throw_if_stopped(stop);
    populations.run(kPilotSeed, root, {}, [&](int stage, Log promise) {
      totals[stage].add({rough_exp2(promise & ((1 << kLogBits) - 1)), promise >> kLogBits});
    });
    for (std::size_t i = 0; i < stages_.size() && totals[i].mantissa > 0; ++i) {
      const double left = own.steps - stages_[i].step;
      const double particles = std::sqrt(own.steps / left) * (1 + std::pow(kMaxEndgame / left, 2));
      stages_[i].is_set = 1;
      stages_[i].level = totals[i].rough_log() - to_log((root + 1) * particles);
    }
  }
}

void Plan::read_path(const std::uint16_t* path, std::vector<int>& columns) const {
  columns.assign(board_rows_, kNoQueen);
  for (const auto [row, column] : fixed_) columns[row] = column;
  for (int step = 0; step < squares_.sizes.steps; ++step) {
    const int row = squares_.row_of_step[step];
    if (path[step] != kSkipped)
      columns[is_transposed_ ? path[step] : row] = is_transposed_ ? row : path[step];
  }
}

}  // namespace nqueens::smc
