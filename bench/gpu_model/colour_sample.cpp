#include "bench/gpu_model/colour_sample.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <span>
#include <utility>

#include "host/engines/colour/batch.hpp"
#include "host/support/stopwatch.hpp"

namespace gpu_model {
namespace {

namespace colour = nqueens::colour;
namespace detail = nqueens::detail;

/// A triple of this size takes the emulator some seconds. Larger ones are thinned out.
constexpr double kMaxEmulatedSize = 1e7;

/// The size charged for a triple's set-up and for the ends of its searches.
constexpr double kFixedSize = 4000;

/// The *size* of a search tree: 1 for each leaf and 2 for each other node. `rows` is in the order
/// of the search.
double tree_size(const detail::QuarterRows& open, std::span<const int> rows, detail::Prefix prefix,
                 detail::Mask taken) {
  const auto squares = [&](int row) { return open[row] & ~(taken | prefix.attacked_in(row)); };
  if (rows.empty() || !std::ranges::all_of(rows, squares)) return 0;
  if (rows.size() == 1) return detail::count_bits(squares(rows[0]));
  double size = 0;
  for (detail::Mask left = squares(rows[0]); left != 0; left = detail::without_lowest(left)) {
    detail::Prefix child = prefix;
    child.toggle(rows[0], left & (0 - left));
    size += 2 + tree_size(open, rows.subspan(1), child, taken | (left & (0 - left)));
  }
  return size;
}

/// The size of all a triple's trees, scaled up from about `max_prefixes` prefixes of each list,
/// taken at even steps from a random start.
double triple_size(const detail::ColourBoard& board, const detail::TripleBatch& batch,
                   detail::Triple triple, std::uint32_t max_prefixes, std::mt19937& random) {
  const std::array lists{batch.lists[triple.black], batch.lists[triple.white]};
  const detail::TriplePlan plan(board, lists[0], lists[1]);
  double size = kFixedSize;
  for (const detail::Colour colour : {detail::kBlack, detail::kWhite}) {
    const detail::PrefixList& list = lists[colour];
    std::vector<int> rows;
    for (int place = detail::kMaxQuarterSide - 1; place >= 0; --place) {
      if ((plan.searched_rows(colour) >> list.row_at(place) & 1) != 0) {
        rows.push_back(list.row_at(place));
      }
    }
    const std::uint32_t stride = 1 + (list.size / max_prefixes);
    for (auto i = list.first + (random() % stride); i < list.first + list.size; i += stride) {
      size += stride * (4 + tree_size(board.quarters.open[colour], rows,
                                      {batch.sums[i], batch.differences[i]}, 0));
    }
  }
  return size;
}

}  // namespace

ColourSample sample_colour(const colour::Units& all, std::uint64_t units, int triples) {
  constexpr std::uint32_t kMeasuredPrefixes = 64;
  constexpr std::uint32_t kAllPrefixes = ~0U;
  std::mt19937 random(all.board().size);
  ColourSample sample;
  detail::TripleBatch batch;
  struct Measured {
    std::uint64_t unit;
    detail::Triple triple;
    double share;  ///< Its contribution to the whole count's size.
  };
  std::vector<Measured> measured;
  const double scale = static_cast<double>(all.size()) / static_cast<double>(units);
  double squares = 0;
  for (std::uint64_t i = 0; i < units; ++i) {
    const std::uint64_t unit = i % all.size();
    batch.clear();
    const nqueens::Stopwatch watch;
    add_tile(all, all[unit], batch);
    sample.host_seconds += scale * watch.seconds();
    if (batch.triples.empty()) continue;
    const detail::Triple triple = batch.triples[random() % batch.triples.size()];
    const double share = scale * static_cast<double>(batch.triples.size()) *
                         triple_size(all.board(), batch, triple, kMeasuredPrefixes, random);
    measured.push_back({unit, triple, share});
    sample.size += share;
    squares += share * share;
  }
  sample.size_error = std::sqrt(squares - (sample.size * sample.size / static_cast<double>(units)));

  // Systematic sampling: sort the triples by class, and draw at even steps of cumulative size, so
  // that each class is drawn in proportion to its size.
  std::ranges::sort(measured, {}, [&](const Measured& each) {
    return std::pair(detail::count_bits(all[each.unit].even_columns), each.unit);
  });
  const double step = sample.size / triples;
  double passed = 0;
  for (const Measured& each : measured) {
    passed += each.share;
    while ((static_cast<double>(sample.triples.size()) + 0.5) * step < passed) {
      DrawnTriple& drawn = sample.triples.emplace_back();
      add_tile(all, all[each.unit], drawn.batch);
      drawn.batch.triples = {each.triple};
      const auto measure = [&] {
        return drawn.size =
                   triple_size(all.board(), drawn.batch, each.triple, kAllPrefixes, random);
      };
      for (std::uint32_t max_prefixes = 4096; measure() > kMaxEmulatedSize; max_prefixes /= 2) {
        colour::subsample(drawn.batch, max_prefixes);
      }
    }
  }
  return sample;
}

}  // namespace gpu_model
