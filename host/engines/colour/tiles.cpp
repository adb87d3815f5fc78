#include "host/engines/colour/tiles.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "host/board/position.hpp"
#include "host/board/symmetry.hpp"
#include "host/engines/colour/batch.hpp"
#include "host/engines/colour/moments.hpp"
#include "host/engines/colour/open_colours.hpp"
#include "host/support/stride_permutation.hpp"

namespace nqueens::colour {
namespace {

/// A short cut to `Colouring::weight_by_images`. The rank of a set of lines is the greatest set of
/// even rows that a symmetry can turn it into. A colouring has weight 0 if any of its sets ranks
/// above its even rows. Otherwise it has the full weight, unless it has a tie: an image that is
/// equal in the leading sets, so that the later ones must be compared.
class ImageRanks {
 public:
  explicit ImageRanks(const Board& board)
      : n_(board.rows), symmetric_(symmetries_of(board).size() == kMaxWeight) {}

  [[nodiscard]] bool is_symmetric() const { return symmetric_; }

  /// On an odd board, odd lines never become even rows.
  [[nodiscard]] LineSet of_odd(LineSet lines) const {
    return symmetric_ && n_ % 2 == 0 ? of_even(reversed(lines, n_ / 2)) : 0;
  }

  [[nodiscard]] std::vector<Rank> of_every_odd_set() const {
    std::vector<Rank> ranks(bit(n_ / 2));
    for (LineSet set = 0; set < ranks.size(); ++set) ranks[set] = static_cast<Rank>(of_odd(set));
    return ranks;
  }

  /// The weights for odd rows that rank below the even rows, or nothing if they are all 0.
  [[nodiscard]] std::optional<Weights> weights(LineSet even_rows, LineSet even_columns) const {
    Weights weights{static_cast<std::uint16_t>(even_rows),
                    static_cast<std::uint16_t>(even_columns)};
    if (!symmetric_) return weights;
    // On an odd board the mirror reverses the columns and leaves the rows alone.
    if (n_ % 2 == 1 && of_even(even_columns) > even_columns) return std::nullopt;
    if (std::max(of_even(even_rows), of_even(even_columns)) > even_rows) return std::nullopt;
    const auto is_own_reverse = [this](LineSet set) { return set == reversed(set, (n_ + 1) / 2); };
    const bool has_tie =
        of_even(even_columns) == even_rows ||
        (n_ % 2 == 1 && (is_own_reverse(even_rows) || is_own_reverse(even_columns)));
    weights.below = has_tie ? Weights::kByImages : kMaxWeight;
    weights.tied = n_ % 2 == 0 ? Weights::kByImages : weights.below;
    return weights;
  }

 private:
  [[nodiscard]] LineSet of_even(LineSet lines) const {
    if (n_ % 2 == 1) return std::max(lines, reversed(lines, (n_ + 1) / 2));
    // On an even board a flip swaps the colours, so only the middle class maps to itself.
    return 4 * count_bits(lines) == n_ ? std::max(lines, lines ^ low_bits(n_ / 2)) : lines;
  }

  int n_;
  bool symmetric_;
};

/// The sets of even or odd lines that may be black's, by size and in rising order. A line can have
/// a queen of one colour only if it has an open square of that colour.
std::vector<std::vector<LineSet>> possible_sets(const Position& position, Axis axis, int parity) {
  LineSet may_be_black = 0;
  LineSet may_be_white = 0;
  int side = 0;
  for (int line = parity; line < position.lines(axis); line += 2, ++side) {
    const OpenColours open = open_colours(static_cast<Mask>(position.open({axis, line})), line);
    if (open.black) may_be_black |= bit(side);
    if (open.white) may_be_white |= bit(side);
  }
  std::vector<std::vector<LineSet>> by_size(kMaxQuarterSide + 1);
  for (LineSet set = 0; set <= low_bits(side); ++set) {
    if ((set & ~may_be_black) == 0 && (set | may_be_white) == low_bits(side)) {
      by_size[count_bits(set)].push_back(set);
    }
  }
  return by_size;
}

/// Sets of lines, assigned to tiles round-robin so that each tile has a fair sample of them.
struct RoundRobinSets {
  std::vector<LineSet> sets;
  std::uint64_t tiles = 0;

  RoundRobinSets(std::vector<LineSet> all, std::uint64_t max_per_tile)
      : sets(std::move(all)), tiles((sets.size() + max_per_tile - 1) / max_per_tile) {}

  [[nodiscard]] std::vector<LineSet> of_tile(std::uint64_t tile) const {
    std::vector<LineSet> picked;
    for (std::uint64_t i = tile; i < sets.size(); i += tiles) picked.push_back(sets[i]);
    return picked;
  }
};

class Tiles final : public Units {
 public:
  Tiles(const Board& board, const ImageRanks& ranks, Route route)
      : Units(board, route, ranks.of_every_odd_set()), ranks_(ranks), sizer_(board.rows) {
    const int n = board.rows;
    const Position position(board);
    auto even_rows = possible_sets(position, Axis::rows, 0);
    auto even_columns = possible_sets(position, Axis::columns, 0);
    auto odd_rows = possible_sets(position, Axis::rows, 1);
    // The tile size is chosen so that a tile takes one core some tenths of a second at any N. In
    // docs/internals/colour-units.md, `odd_bits` is q, `even_bits` is p and `shift` is d.
    const int odd_bits = (39 - n) / 2;
    const int even_bits = n > 30 ? odd_bits - 1 : odd_bits;
    for (int a = n % 2; a <= (n + 1) / 2; ++a) {
      const int b = a - (n % 2);
      const int extra_black_queens = (2 * (a + b)) - n;
      if (ranks.is_symmetric() && n % 2 == 0 && extra_black_queens < 0) continue;
      // The colour with more queens has longer lists of prefixes, so a tile gets fewer of its
      // lists.
      const int shift = std::clamp(extra_black_queens / 4, -odd_bits, even_bits);
      classes_.push_back({std::move(even_columns[a]),
                          {std::move(even_rows[a]), std::uint64_t{1} << (even_bits - shift)},
                          {std::move(odd_rows[b]), std::uint64_t{1} << (odd_bits + shift)}});
      size_ += classes_.back().tiles();
    }
    size_ = std::max<std::uint64_t>(size_, 1);
    permutation_ = StridePermutation(size_);
  }

  [[nodiscard]] std::uint64_t size() const override { return size_; }

 private:
  /// The colourings that have a given number of black even rows.
  struct ColouringClass {
    std::vector<LineSet> even_columns;
    RoundRobinSets even_rows;
    RoundRobinSets odd_rows;

    [[nodiscard]] std::uint64_t tiles() const {
      return even_columns.size() * even_rows.tiles * odd_rows.tiles;
    }
  };

  /// One of a tile's sets of black odd rows, with everything that depends only on that set.
  struct OddRows {
    LineSet set;
    LineSet routed_set;
    LineSet rank;
    int moment;
    const RatedList* white_prefixes = nullptr;  ///< Made when first needed, since many never are.
  };

  void add_searches(std::uint64_t unit, SearchBatch& batch) const override {
    std::uint64_t tile = permutation_(unit);
    for (const ColouringClass& each : classes_) {
      if (tile < each.tiles()) {
        const std::uint64_t outer = tile / each.odd_rows.tiles;
        add_tile(each.even_columns[outer / each.even_rows.tiles],
                 each.even_rows.of_tile(outer % each.even_rows.tiles),
                 each.odd_rows.of_tile(tile % each.odd_rows.tiles), batch);
        return;
      }
      tile -= each.tiles();
    }
  }

  [[nodiscard]] std::vector<OddRows> by_rank(const std::vector<LineSet>& sets) const {
    std::vector<OddRows> choices;
    choices.reserve(sets.size());
    for (const LineSet set : sets) {
      choices.push_back(
          {set, routed({set, 1}).set, ranks_.of_odd(set), moment(board().size, set, 1)});
    }
    std::ranges::sort(choices, {}, &OddRows::rank);
    return choices;
  }

  void add_tile(LineSet even_columns, const std::vector<LineSet>& all_even_rows,
                const std::vector<LineSet>& all_odd_rows, SearchBatch& batch) const {
    const int n = board().size;
    const LineSet every_even = low_bits((n + 1) / 2);
    const MomentRange moments = possible_moments(n, count_bits(even_columns));
    std::vector<OddRows> choices = by_rank(all_odd_rows);
    std::vector<RatedList> white_lists;
    white_lists.reserve(choices.size());

    for (const LineSet even_rows : all_even_rows) {
      std::optional<Weights> weights = ranks_.weights(even_rows, even_columns);
      if (!weights) continue;
      const int even_moment = moment(n, even_rows, 0) + moment(n, even_columns, 0);
      const LineSet searched_by_white = routed({even_rows ^ every_even, 0}).set;
      std::optional<RatedList> black;
      for (auto& [odd_rows, searched_by_black, rank, odd_moment, white] : choices) {
        if (rank > even_rows || !moments.contains(even_moment + odd_moment)) continue;
        if (!black) black = list({even_rows, 0}, even_columns, batch);
        if (black->size == 0) break;
        if (white == nullptr) {
          white = &white_lists.emplace_back(
              list({odd_rows ^ low_bits(n / 2), 1}, even_columns ^ every_even, batch));
        }
        if (white->size == 0) continue;
        weights->odd_rows = static_cast<std::uint16_t>(odd_rows);
        if (rank == even_rows) weights->below = weights->tied;
        add_pair(sizer_(*black, searched_by_black, kBlack),
                 sizer_(*white, searched_by_white, kWhite), *weights, batch);
      }
    }
  }

  [[nodiscard]] RatedList list(Rows rows, LineSet columns, SearchBatch& batch) const {
    const auto [set, parity] = routed(rows);
    return add_list(
        list_prefixes(prefix_quarter(parity), (board().size + 1) / 2, set, columns, batch), parity,
        board().quarters, batch);
  }

  ImageRanks ranks_;
  SearchSizer sizer_;
  std::vector<ColouringClass> classes_;
  std::uint64_t size_ = 0;
  StridePermutation permutation_{1};
};

}  // namespace

std::unique_ptr<Units> make_tiles(const Board& board, Route route) {
  return std::make_unique<Tiles>(board, ImageRanks(board), route);
}

}  // namespace nqueens::colour
