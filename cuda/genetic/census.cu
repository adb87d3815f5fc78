#include "cuda/genetic/census.cuh"

#include <algorithm>
#include <bit>

#include "cuda/genetic/census_kernels.cuh"
#include "cuda/genetic/offspring_generator.cuh"
#include "host_device/genetic/survival_keys.hpp"

namespace nqueens::cuda {
namespace {

/// The table has at least twice as many slots as keys.
constexpr std::size_t kMaxTableKeys = std::size_t{1} << 21;

}  // namespace

double Census::bytes_needed(double keys) {
  // A table that has grown has a quarter to spare.
  const double slots = std::min(4 * keys, 2.0 * kMaxTableKeys);
  return 1.25 * slots * (sizeof(std::uint64_t) + sizeof(Index));
}

template <class Keys>
std::uint64_t Census::visit_keys(Stream& stream, const Keys& keys, std::size_t groups,
                                 const std::stop_token& stop) {
  const std::size_t slice_items =
      std::clamp<std::size_t>(kMaxTableKeys / keys.group_size, 1, groups) * keys.group_size;
  const std::size_t slots = std::bit_ceil(2 * std::min(slice_items, kMaxTableKeys));
  KeyTable table{keys_.at_least(slots).data(), numbers_.at_least(slots).data(), slots - 1, 0,
                 blocks_for(slice_items, kMaxTableKeys)};
  stream.zero(total_.data(), 1);
  in_slices(stream, groups * keys.group_size, slice_items, stop, [&](Slice slice) {
    for (table.part = 0; table.part < table.parts && !stop.stop_requested(); ++table.part) {
      stream.zero(table.keys, slots);
      stream.zero(table.numbers, slots);
      const Grid grid{blocks_for(slice.end - slice.begin, kCensusBlockThreads),
                      kCensusBlockThreads};
      for (int pass = 0; pass < Keys::kPasses; ++pass)
        stream.launch(visit_keys_kernel<Keys>, grid, keys, slice, table, pass, total_.data());
      if (table.parts > 1) stream.wait();
    }
  });
  return total_.download(stream, 1).front();
}

std::uint64_t Census::boards(Stream& stream, const std::stop_token& stop) {
  return visit_keys(stream, BoardKeys{boards_, layout_.population}, islands_, stop);
}

std::uint64_t Census::repeats(Stream& stream, const std::stop_token& stop) {
  const genetic::EntropySample sample{layout_.population};
  const std::uint64_t* terms = upload(stream, terms_, sample.terms());
  return with_gene_type(layout_, [&]<class Gene>(Gene) {
    return visit_keys(stream, GeneKeys<Gene>{boards_, sample.size(), layout_.genes, sample, terms},
                      islands_ * layout_.genes, stop);
  });
}

void Census::reject_clones(Stream& stream, const PopulationsView& batch,
                           const std::stop_token& stop) {
  visit_keys(stream,
             CandidateKeys{batch, layout_.offspring + layout_.population, layout_.offspring,
                           genetic::SurvivalKeys::of_clone(layout_.genes)},
             islands_, stop);
}

std::vector<genetic::Member> Census::solutions(Stream& stream) {
  const auto individuals = static_cast<Index>(islands_ * layout_.population);
  for (std::size_t count = 1;;) {
    Mirror<genetic::Member>& list = solutions_.at_least(count);
    stream.zero(total_.data(), 1);
    stream.launch(list_solutions_kernel,
                  {blocks_for(individuals, kCensusBlockThreads), kCensusBlockThreads},
                  boards_.conflicts, individuals, layout_.population, list.data(), list.size(),
                  total_.data());
    count = total_.download(stream, 1).front();
    if (count > list.size()) continue;
    std::vector<genetic::Member> found = list.download(stream, count);
    std::ranges::sort(found);
    return found;
  }
}

}  // namespace nqueens::cuda
