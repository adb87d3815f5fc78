// Queens of different colours share no diagonal. So the number of solutions with a given colouring
// is the number of black placements on its black lines, times that of white placements on the rest.
#include "host/engines/colour/recount/recount.hpp"

#include <cstdint>
#include <vector>

#include "host/engines/colour/recount/moment_bound.hpp"
#include "host/engines/colour/recount/placements.hpp"
#include "host/engines/colour/recount/tiles.hpp"
#include "host/engines/colour/recount/weights.hpp"

namespace nqueens::colour {
namespace recount {
namespace {

/// The board and the tables made from it, which all threads share.
struct Problem {
  explicit Problem(const Board& board)
      : n(board.rows),
        symmetric(is_symmetric(board)),
        squares(board),
        tiles(squares, symmetric),
        odd_column_sets(sets_by_size(line_count(n, kOdd))),
        odd_column_moments(std::size_t{1} << line_count(n, kOdd)) {
    for (LineSet set = 0; set < odd_column_moments.size(); ++set) {
      odd_column_moments[set] = line_moment(n, set, kOdd);
    }
  }

  int n;
  bool symmetric;
  OpenSquares squares;
  Tiles tiles;
  std::vector<std::vector<LineSet>> odd_column_sets;  ///< By size.
  std::vector<int> odd_column_moments;                ///< By set.
};

/// The minimum moment that the colour's odd columns must contribute.
int moment_needed(int n, const ColourLines& lines, int queens) {
  return min_moment(n, lines.colour, queens) - line_moment(n, lines.even_columns, kEven) -
         line_moment(n, lines.rows_on_even_columns, lines.colour) -
         line_moment(n, lines.rows_on_odd_columns, 1 - lines.colour);
}

/// Sums the weights of the solutions that have this colouring, with any odd columns.
Uint128 count_colourings(const Problem& problem, Colouring colouring, PlacementCounter& counter) {
  const int n = problem.n;
  const int b = colouring.a - (n % 2);
  const int black_queens = colouring.a + b;
  const ColourLines black{kEven, colouring.even_columns, colouring.even_rows, colouring.odd_rows};
  const ColourLines white{kOdd, other_lines(n, kEven, colouring.even_columns),
                          other_lines(n, kOdd, colouring.odd_rows),
                          other_lines(n, kEven, colouring.even_rows)};
  const int black_needs = moment_needed(n, black, black_queens);
  const int white_needs = moment_needed(n, white, n - black_queens);

  struct Term {
    std::array<LineSet, 2> odd_columns;  ///< By colour.
    Uint128 product;
  };
  std::vector<Term> terms;
  for (const LineSet black_columns : problem.odd_column_sets[b]) {
    const LineSet white_columns = other_lines(n, kOdd, black_columns);
    if (problem.odd_column_moments[black_columns] < black_needs) continue;
    if (problem.odd_column_moments[white_columns] < white_needs) continue;
    colouring.odd_columns = black_columns;
    const int weight = problem.symmetric ? symmetric_weight(n, colouring) : 1;
    if (weight != 0)
      terms.push_back({{black_columns, white_columns}, static_cast<Uint128>(weight)});
  }

  // The colour with more queens goes first, since it may have no placement at all.
  const bool black_first = 2 * black_queens >= n;
  for (const ColourLines& lines : {black_first ? black : white, black_first ? white : black}) {
    if (terms.empty()) return 0;
    const std::vector<std::uint64_t> placements = counter.count(lines);
    for (Term& term : terms) term.product *= placements[term.odd_columns[lines.colour]];
    std::erase_if(terms, [](const Term& term) { return term.product == 0; });
  }
  Uint128 sum = 0;
  for (const Term& term : terms) sum += term.product;
  return sum;
}

Uint128 count_units(const Problem& problem, UnitRange units, const std::stop_token& stop) {
  PlacementCounter counter(problem.squares, stop);
  Uint128 sum = 0;
  for (std::uint64_t unit = units.first; unit < end_of(units); ++unit) {
    const Tile tile = problem.tiles.of_unit(unit);
    for (const LineSet even_rows : tile.even_rows) {
      for (const LineSet odd_rows : tile.odd_rows) {
        if (stop.stop_requested()) return 0;
        sum += count_colourings(problem, {tile.a, even_rows, tile.even_columns, odd_rows}, counter);
      }
    }
  }
  return sum;
}

class RecountEngine final : public CountEngine {
 public:
  RecountEngine(const Board& board, UnitRange range, const Control& control)
      : problem_(std::make_shared<const Problem>(board)), range_(range), control_(&control) {}

  [[nodiscard]] Engine engine() const override { return Engine::reference; }
  [[nodiscard]] std::uint64_t units() const override { return range_.size; }
  [[nodiscard]] GpuBenefit gpu_benefit() const override { return GpuBenefit::none; }

  [[nodiscard]] CountBatch cpu_counter(int /*threads*/) const override {
    return
        [problem = problem_, first = range_.first](UnitRange batch, const std::stop_token& stop) {
          return count_units(*problem, {first + batch.first, batch.size}, stop);
        };
  }

  [[nodiscard]] Workers gpu_workers() const override {
    // Asking for GPUs is not an error. `auto` used to write join journals, which GPUs can audit, so
    // an existing command may well ask for them.
    control_->note("a colour journal is audited on the CPU only");
    return {};
  }

 private:
  std::shared_ptr<const Problem> problem_;
  UnitRange range_;
  const Control* control_;
};

}  // namespace
}  // namespace recount

std::unique_ptr<CountEngine> make_recount(const Board& board, UnitRange units,
                                          const CountOptions& options) {
  return std::make_unique<recount::RecountEngine>(board, units, options.control);
}

}  // namespace nqueens::colour
