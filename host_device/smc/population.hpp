// One population of the sequential Monte Carlo estimate. The CPU and the GPU both compile this
// code.
//
// A particle fills the rows in turn, drawing each square by the guide's weights, and its own weight
// is one over the chance of its draws. At each stage, a promising particle splits into several that
// share its weight, and a poor one is dropped or has its weight raised to make up for that chance.
// So the weight of the solutions reached is an unbiased estimate of their number. The copies are
// followed depth first, and a population takes only the memory of one board.
//
// A team is the lanes that work on one particle: a CPU's vector, or a warp. All make every call.
//
//   once(action)           one lane acts
//   for_each(count, visit) and for_each_row(visit), which is over the endgame's 16
//   sum(count, term)       and least_of_rows(key)
//   lowest(mask)           the index of its lowest bit
//   weigh(row, first, end) the weight of the open squares in these whole chunks
//   open_in(row, first)    a chunk's open squares
//   locate(row, first, w)  the first square of a chunk at which the weights add up to over w
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "host_device/random.hpp"
#include "host_device/smc/endgame.hpp"
#include "host_device/smc/guide.hpp"
#include "host_device/smc/weight.hpp"

namespace nqueens::smc {

inline constexpr std::uint8_t kFree = 0xFF;
inline constexpr std::uint16_t kSkipped = 0xFFFF;

/// The squares of one row. A square's weight is the AND of its four bytes.
struct RowView {
  const std::uint8_t* weights;
  const std::uint8_t* columns;
  const std::uint8_t* rising;
  const std::uint8_t* falling;
};

struct Particle {
  Weight weight;
  int step = 0;
  int skips_made = 0;
};

/// A team's scratch space, apart from that which grows with the board.
struct Workspace {
  static constexpr int kBlock = 16 * kChunk;
  static constexpr int kMaxBlocks = 20;

  struct Fork {
    Particle particle;
    int stage;
    int copies_left;
  };

  EndgameSpace endgame;
  std::array<Fork, kMaxStages> forks;
  std::array<std::uint32_t, kMaxBlocks> block_weights;
};

/// What a count needs to be told: nothing.
struct NoWatcher {
  static constexpr bool kWantsSolutions = false;
  constexpr void on_stage(int /*stage*/, Log /*promise*/) const {}
};

template <class Team, class Philox>
class Population {
 public:
  /// `lines` has a byte for each of the guide's, and `path` a column for each step.
  NQUEENS_HOST_DEVICE Population(const Guide& guide, Workspace& space, std::uint8_t* lines,
                                 std::uint16_t* path, std::uint64_t seed, std::uint64_t number)
      : guide_(guide),
        space_(&space),
        lines_(lines),
        path_(path),
        random_(seed, {0, static_cast<std::uint32_t>(number),
                       static_cast<std::uint32_t>(number >> 32), 0}) {}

  /// Returns the weight of all the solutions that its particles reach. If the watcher wants them,
  /// it gets `on_solution(weight, path)` for each.
  template <class Watcher>
  NQUEENS_HOST_DEVICE Weight run(Watcher& watcher) {
    Team::for_each_row([&](int i) {
      space_->endgame.bits[i] = static_cast<std::uint16_t>(bit(i));
      space_->endgame.rows[i] = i < guide_.endgame ? guide_.row_of_step[last_step() + i] : 0;
    });
    Weight total;
    for (int root = 0; root < guide_.roots; ++root) {
      Team::for_each(guide_.lines(), [lines = lines_](int i) { lines[i] = kFree; });
      particle_ = {.weight = {1}};
      stage_ = forks_ = 0;
      steps_allowed_ = kStepsPerRow * (guide_.steps + kStepsPerRow);
      do {
        if (reaches_endgame(watcher)) finish(watcher, total);
      } while (return_to_fork());
    }
    return total;
  }

 private:
  /// After this many steps for each row, a root's particles split no more. That bounds its time.
  static constexpr int kStepsPerRow = 64;
  static constexpr double kMaxCopies = 32;

  [[nodiscard]] NQUEENS_HOST_DEVICE int last_step() const { return guide_.steps - guide_.endgame; }

  [[nodiscard]] NQUEENS_HOST_DEVICE RowView view_of(int step) const {
    const int row = guide_.row_of_step[step];
    return {guide_.weights + (std::ptrdiff_t{step} * guide_.stride), lines_,
            lines_ + guide_.rising(row), lines_ + guide_.falling(row)};
  }

  NQUEENS_HOST_DEVICE void mark(int step, std::uint16_t column, std::uint8_t state) const {
    if (column == kSkipped) return;
    const int row = guide_.row_of_step[step];
    lines_[column] = lines_[guide_.rising(row) + column] = lines_[guide_.falling(row) + column] =
        state;
  }

  template <class Watcher>
  NQUEENS_HOST_DEVICE bool reaches_endgame(Watcher& watcher) {
    while (true) {
      if (stage_ < guide_.stage_count && guide_.stages[stage_].step == particle_.step &&
          !passes_stage(watcher))
        return false;
      if (particle_.step == last_step()) return true;
      if (!fill_row()) return false;
    }
  }

  /// Every choice of the empty rows is equally likely.
  NQUEENS_HOST_DEVICE bool skips(int step) {
    const auto left = static_cast<std::uint32_t>(guide_.skips - particle_.skips_made);
    if (left == 0 || random_.below(guide_.steps - step) >= left) return false;
    ++particle_.skips_made;
    return true;
  }

  /// Returns false if the row has no open square.
  NQUEENS_HOST_DEVICE bool fill_row() {
    --steps_allowed_;
    std::uint16_t column = kSkipped;
    if (!skips(particle_.step)) {
      const RowView row = view_of(particle_.step);
      const std::uint32_t total = weigh_blocks(row);
      if (total == 0) return false;
      column = static_cast<std::uint16_t>(locate(row, random_.below(total)));
      particle_.weight.multiply(static_cast<double>(total) / row.weights[column]);
    }
    Team::once([&] {
      path_[particle_.step] = column;
      mark(particle_.step, column, 0);
    });
    ++particle_.step;
    return true;
  }

  [[nodiscard]] NQUEENS_HOST_DEVICE std::uint32_t weigh_blocks(const RowView& row) const {
    std::uint32_t total = 0;
    for (int first = 0; first < guide_.stride; first += Workspace::kBlock) {
      const std::uint32_t own =
          Team::weigh(row, first, std::min(first + Workspace::kBlock, guide_.stride));
      Team::once([&] { space_->block_weights[first / Workspace::kBlock] = own; });
      total += own;
    }
    return total;
  }

  /// The first square at which the row's weights add up to over `weight`.
  [[nodiscard]] NQUEENS_HOST_DEVICE int locate(const RowView& row, std::uint32_t weight) const {
    int block = 0;
    while (weight >= space_->block_weights[block]) weight -= space_->block_weights[block++];
    int first = block * Workspace::kBlock;
    for (; first + kChunk < guide_.stride; first += kChunk) {
      const std::uint32_t own = Team::weigh(row, first, first + kChunk);
      if (weight < own) break;
      weight -= own;
    }
    return first + Team::locate(row, first, weight);
  }

  /// A particle's promise is the logarithm of its likely share of the total, plus a constant.
  template <class Watcher>
  NQUEENS_HOST_DEVICE bool passes_stage(Watcher& watcher) {
    const Stage stage = guide_.stages[stage_];
    const std::int16_t* prices = guide_.prices + (std::ptrdiff_t{stage_} * guide_.lines());
    const Log promise =
        particle_.weight.rough_log() + (particle_.skips_made * stage.per_skip) -
        Team::sum(guide_.lines(), [prices, lines = lines_](int i) {
          return prices[i] * std::int16_t{static_cast<std::int8_t>(lines[i])};  // Free is -1.
        });
    watcher.on_stage(stage_++, promise);
    const double worth = stage.is_set == 0 ? 1 : rough_exp2(promise - stage.level);
    if (worth < 0.5) {
      // The chance is rounded up to one that 32 bits give exactly.
      const auto chance = static_cast<std::uint64_t>(worth * 0x1p32) + 1;
      particle_.weight.multiply(0x1p32 / static_cast<double>(chance));
      return random_.happens(chance);
    }
    const auto copies = static_cast<int>(std::min(worth + 0.5, +kMaxCopies));
    if (copies > 1 && steps_allowed_ > 0 && particle_.step < last_step()) {
      particle_.weight.mantissa /= copies;
      Team::once([&] { space_->forks[forks_] = {particle_, stage_, copies - 1}; });
      ++forks_;
    }
    return true;
  }

  /// Takes up the latest copy that is waiting, if there is one.
  NQUEENS_HOST_DEVICE bool return_to_fork() {
    if (forks_ == 0) return false;
    const Workspace::Fork fork = space_->forks[forks_ - 1];
    Team::once([&] {
      for (int step = fork.particle.step; step < particle_.step; ++step)
        mark(step, path_[step], kFree);
      --space_->forks[forks_ - 1].copies_left;
    });
    forks_ -= fork.copies_left == 1 ? 1 : 0;
    particle_ = fork.particle;
    stage_ = fork.stage;
    return true;
  }

  template <class Watcher>
  NQUEENS_HOST_DEVICE void finish(Watcher& watcher, Weight& total) {
    const int first = last_step();
    Mask wanted = 0;
    for (int i = 0; i < guide_.endgame; ++i) {
      wanted |= skips(first + i) ? 0 : bit(i);
      if constexpr (Watcher::kWantsSolutions) path_[first + i] = kSkipped;
    }
    Endgame<Team> endgame(space_->endgame);
    const auto open_in = [&](int i, int column) {
      return Team::open_in(view_of(first + i), column);
    };
    if (!endgame.set_up(wanted, guide_.stride, open_in)) return;
    std::uint32_t solutions = 0;
    endgame.search(
        [&](int i, std::uint16_t column) {
          if constexpr (Watcher::kWantsSolutions) path_[first + i] = column;
        },
        [&] {
          ++solutions;
          if constexpr (Watcher::kWantsSolutions) watcher.on_solution(particle_.weight, path_);
        });
    if (solutions > 0)
      total.add({particle_.weight.mantissa * solutions, particle_.weight.exponent});
  }

  Guide guide_;
  Workspace* space_;
  std::uint8_t* lines_;
  std::uint16_t* path_;
  Random<Philox> random_;
  Particle particle_;
  int stage_ = 0;  ///< The next.
  int forks_ = 0;
  int steps_allowed_ = 0;
};

}  // namespace nqueens::smc
