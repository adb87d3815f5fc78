#include "host/engines/colour/batch.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "host/engines/colour/moments.hpp"
#include "host/engines/colour/simd_prefixes.hpp"

namespace nqueens::colour {
namespace {

using detail::Colour;
using detail::count_bits;
using detail::low_bits;
using detail::PrefixList;
using detail::TripleBatch;

/// A list of prefixes that is made when a triple first needs it, since many lists are never needed.
class LazyPrefixList {
 public:
  LazyPrefixList(Colour colour, LineSet rows, LineSet columns)
      : colour_(colour), rows_(rows), columns_(columns) {}

  /// The list's index in the batch, or nothing if it has no prefixes.
  std::optional<std::uint32_t> get(const Units& units, TripleBatch& batch) {
    if (!made_) make(units, batch);
    return index_;
  }

 private:
  void make(const Units& units, TripleBatch& batch) {
    made_ = true;
    const PrefixList list = list_prefixes(units, colour_, rows_, columns_, batch);
    if (list.size == 0) return;
    index_ = static_cast<std::uint32_t>(batch.lists.size());
    batch.lists.push_back(list);
  }

  Colour colour_;
  LineSet rows_;
  LineSet columns_;
  bool made_ = false;
  std::optional<std::uint32_t> index_;
};

/// One of a tile's sets of black odd rows, with everything that depends only on that set.
struct OddRowChoice {
  LineSet rank;
  int moment;
  LazyPrefixList white_prefixes;
};

}  // namespace

void add_tile(const Units& units, const Tile& tile, TripleBatch& batch) {
  if (tile.even_rows.empty()) return;
  const int n = units.board().size;
  const int black_even_rows = count_bits(tile.even_columns);
  const detail::ClassSymmetry symmetry(n, units.board().symmetric != 0, black_even_rows);
  const MomentRange moments = possible_moments(n, black_even_rows);

  std::vector<OddRowChoice> choices;
  choices.reserve(tile.odd_rows.size());
  for (const LineSet rows : tile.odd_rows) {
    choices.push_back(
        {symmetry.odd_rank(rows),
         moment(n, rows, 1),
         {detail::kWhite, rows ^ low_bits(n / 2), tile.even_columns ^ low_bits((n + 1) / 2)}});
  }
  std::ranges::sort(choices, {}, &OddRowChoice::rank);

  for (const LineSet even_rows : tile.even_rows) {
    if (!symmetry.may_have_weight(even_rows, tile.even_columns)) continue;
    const int even_moment = moment(n, even_rows, 0) + moment(n, tile.even_columns, 0);
    LazyPrefixList black_prefixes(detail::kBlack, even_rows, tile.even_columns);
    for (OddRowChoice& odd_rows : choices) {
      if (odd_rows.rank > even_rows) break;
      if (!moments.contains(even_moment + odd_rows.moment)) continue;
      const auto black = black_prefixes.get(units, batch);
      if (!black) break;
      if (const auto white = odd_rows.white_prefixes.get(units, batch)) {
        batch.triples.push_back({*black, *white});
      }
    }
  }
  batch.sums.resize(batch.sums.size() + TripleBatch::kPadding);
  batch.differences.resize(batch.sums.size());
}

void subsample(TripleBatch& batch, PrefixList& list, std::uint32_t max_prefixes) {
  const std::uint32_t kept = std::min(list.size, max_prefixes);
  for (std::uint32_t i = 0; i < kept; ++i) {
    const std::size_t from = list.first + (std::size_t{i} * list.size / kept);
    batch.sums[list.first + i] = batch.sums[from];
    batch.differences[list.first + i] = batch.differences[from];
  }
  list.size = kept;
}

void subsample(TripleBatch& batch, std::uint32_t max_prefixes) {
  for (PrefixList& list : batch.lists) subsample(batch, list, max_prefixes);
}

}  // namespace nqueens::colour
