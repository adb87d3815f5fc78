#include "host/count/burnside.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>
#include <span>
#include <tuple>
#include <vector>

#include "host/board/rules.hpp"
#include "host/board/symmetry.hpp"
#include "host/count/symmetric.hpp"
#include "host/engines/backtrack/cpu_count.hpp"
#include "host/engines/constraint/symmetric.hpp"
#include "host/engines/count_options.hpp"

namespace nqueens {
namespace {

// Up to these limits, a search for symmetric solutions takes hundredths of a second.
constexpr int kMaxQuickSize = 20;
constexpr Uint128 kMaxQuickTotal = 100'000'000;
constexpr Uint128 kMaxQuickTotalOfOtherRules = 100'000;

bool is_rotation(Symmetry symmetry) {
  return symmetry.transposes == (symmetry.flips != symmetry.mirrors);
}

bool is_shift(Symmetry symmetry) { return symmetry == Symmetry{.shift = symmetry.shift}; }

/// What symmetry requires of a total: with `unchanged` added, it is a multiple of `modulus`.
struct Congruence {
  Uint128 unchanged = 0;
  unsigned modulus = 1;
  Uint128 minimum = 0;  ///< The total is at least this.
};

/// One symmetry from each class whose members leave equally many solutions unchanged, with the size
/// of its class. Two are alike if they differ only in where a shift has put their centre, or are
/// shifts that generate each other.
std::vector<std::pair<Symmetry, unsigned>> classes_of(std::span<const Symmetry> group,
                                                      const Board& board) {
  std::vector<Square> shifts;
  for (const Symmetry symmetry : group) {
    if (is_shift(symmetry)) shifts.push_back(symmetry.shift);
  }
  const int size = board.rows;
  std::set<std::tuple<bool, bool, bool, Square>> seen;
  std::vector<std::pair<Symmetry, unsigned>> classes;
  for (const Symmetry symmetry : group.subspan(1)) {
    unsigned members = 0;
    const auto add = [&](int down, int across) {
      const Square shift{(down + (2 * size)) % size, (across + (2 * size)) % size};
      members +=
          seen.emplace(symmetry.transposes, symmetry.flips, symmetry.mirrors, shift).second ? 1 : 0;
    };
    const auto [down, across] = symmetry.shift;
    add(down, across);
    if (members == 0) continue;
    const Square corner = symmetry.image({}, size, board.columns);
    for (const Square by : shifts) {
      const Square moved = symmetry.image(by, size, board.columns);
      add(down + by.row + corner.row - moved.row,
          across + by.column + corner.column - moved.column);
    }
    for (int times = 2; is_shift(symmetry) && times < size; ++times) {
      if (std::gcd(times, size) == 1) add(down * times, across * times);
    }
    classes.emplace_back(symmetry, members);
  }
  return classes;
}

/// The solutions of a plain board that a half turn leaves unchanged.
Uint128 half_turns_of(const Board& board, const CountOptions& options) {
  CountOptions own{.symmetry = Rotation::half_turn};
  if (board.rows <= kMaxQuickSize) {
    const backtrack::Units units(as_counted(board, own));
    return count_on_cpu(units, {0, units.size()}, cpu_depth(units));
  }
  own.resources = options.resources;
  own.control = options.control;
  own.journal_folder = options.journal_folder;
  const CountResult result = count(board, own);
  std::error_code ignored;
  if (result.complete && result.kept_journal)
    std::filesystem::remove(*result.kept_journal, ignored);
  return result.total;
}

class SymmetryCounter {
 public:
  SymmetryCounter(const Board& board, Uint128 total, const CountOptions& options,
                  std::optional<Uint128> half_turn)
      : board_(&board),
        total_(total),
        half_turn_(half_turn),
        options_(&options),
        symmetries_(symmetries_with_shifts(board)) {}

  [[nodiscard]] Congruence full_congruence() const { return congruence_of(symmetries_); }

  /// A weaker congruence, which avoids the search for half-turn solutions, as that grows with N.
  [[nodiscard]] Congruence quick_congruence() const {
    const Piece& piece = piece_of(board_->rules);
    std::vector<Symmetry> subgroup = symmetries_;
    std::erase_if(subgroup, std::not_fn(is_shift));
    if (subgroup.size() > 1) return congruence_of(subgroup);
    if (is_empty(*board_) && is_full_square(*board_) && piece.has_both_diagonals) {
      // Solutions come in classes of 8, 4 or 2, and the classes of 2 hold the Q quarter-turn
      // solutions. So total - Q is a multiple of 4. Q is even, so total + Q is one too.
      const Uint128 unchanged = unchanged_by({.transposes = true, .mirrors = true});
      return {unchanged, 4, unchanged};
    }
    // A reflection pairs off the solutions that it changes. The last is one that keeps a semiqueen
    // on its diagonal.
    for (const Symmetry symmetry : symmetries_) {
      if (!is_rotation(symmetry) && symmetry.shift == Square()) subgroup = {{}, symmetry};
    }
    return congruence_of(subgroup);
  }

 private:
  [[nodiscard]] Congruence congruence_of(std::span<const Symmetry> group) const {
    Congruence required{.modulus = static_cast<unsigned>(group.size())};
    for (const auto& [symmetry, members] : classes_of(group, *board_)) {
      const Uint128 unchanged = unchanged_by(symmetry);
      required.unchanged += members * unchanged;
      required.minimum = std::max(required.minimum, unchanged);
    }
    return required;
  }

  [[nodiscard]] Uint128 unchanged_by_turn(Rotation rotation) const {
    // With `--symmetry`, only symmetric solutions were counted. If they have this rotation, or a
    // quarter turn (which implies a half turn), it leaves all of them unchanged.
    if (options_->symmetry >= rotation) return total_;
    if (half_turn_ && rotation == Rotation::half_turn) return *half_turn_;
    if (is_plain(*board_) && rotation == Rotation::half_turn)
      return half_turns_of(*board_, *options_);
    return count_unchanged_by(rotation, *board_, {Backend::cpu, options_->resources.threads},
                              {.stop = options_->control.stop})
        .done.solutions;
  }

  [[nodiscard]] Uint128 unchanged_by(Symmetry symmetry) const {
    if (board_->rules != RuleSet::queen)
      return constraint::count_unchanged_by(symmetry, *board_, options_->control.stop);
    if (is_rotation(symmetry)) {
      return unchanged_by_turn(symmetry.transposes ? Rotation::quarter_turn : Rotation::half_turn);
    }
    // A queen attacks its own mirror image, so a reflection can leave at most one queen unchanged.
    if (board_->queens_wanted() > 1) return 0;
    // At most one queen is left. The reflection keeps every solution if there is no queen, or if
    // the queen must be on the axis: because it is fixed, or `--symmetry` puts it at the centre.
    if (options_->symmetry || board_->queens_wanted() == 0 || !board_->fixed.empty()) return total_;
    return open_squares_on_axis(symmetry);
  }

  [[nodiscard]] Uint128 open_squares_on_axis(Symmetry reflection) const {
    const int rows = board_->rows;
    const int columns = board_->columns;
    int on_axis = rows;  // A diagonal.
    if (!reflection.transposes)
      on_axis = reflection.flips ? rows % 2 * columns : columns % 2 * rows;
    return on_axis - std::ranges::count_if(board_->blocked, [&](Square square) {
             return reflection.image(square, rows, columns) == square;
           });
  }

  const Board* board_;
  Uint128 total_;
  std::optional<Uint128> half_turn_;
  const CountOptions* options_;
  std::vector<Symmetry> symmetries_;
};

std::string why_impossible(const Board& board, Uint128 total, const Congruence& required) {
  const std::string start =
      fmt::format("the total {} is impossible: the symmetries of {}", total, describe(board));
  if (total < required.minimum)
    return fmt::format("{} alone give {} solutions", start, required.minimum);
  if ((total + required.unchanged) % required.modulus == 0) return {};
  return fmt::format(
      "{} require a remainder of {} when it is divided by {}", start,
      (required.modulus - (required.unchanged % required.modulus)) % required.modulus,
      required.modulus);
}

}  // namespace

TotalCheck check_total(const Board& board, Uint128 total, const CountOptions& options,
                       std::optional<Uint128> half_turn) {
  if (board.rules == RuleSet::half_turn) {
    CountOptions symmetric = options;
    symmetric.symmetry = Rotation::half_turn;
    return check_total(checked(Board::square(board.rows)), total, symmetric);
  }
  const Uint128 max_total =
      board.rules == RuleSet::queen ? kMaxQuickTotal : kMaxQuickTotalOfOtherRules;
  const bool is_quick = half_turn || (is_plain(board) ? board.rows <= kMaxQuickSize
                                                      : fits_masks(board) && total <= max_total);
  // Only a long search may be stopped, so that a late stop does not waste a finished count.
  CountOptions checking = options;
  if (is_quick || !options.unique) checking.control.stop = {};
  const SymmetryCounter counter(board, total, checking, half_turn);
  const Congruence required =
      options.unique || is_quick ? counter.full_congruence() : counter.quick_congruence();
  if (checking.control.stop.stop_requested()) return {};
  TotalCheck check{.why_impossible = why_impossible(board, total, required)};
  check.is_sound = check.why_impossible.empty();
  if (check.is_sound && options.unique)
    check.unique = (total + required.unchanged) / required.modulus;
  return check;
}

}  // namespace nqueens
