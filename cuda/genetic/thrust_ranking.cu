// One radix sort ranks the candidates of every deme at once: a key is the deme, then the standing.
#include "cuda/genetic/ranking.cuh"

#include <thrust/copy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>
#include <thrust/transform_reduce.h>

#include <functional>

#include "cuda/genetic/ranking_steps.cuh"

namespace nqueens::cuda {
namespace {

using Count = thrust::counting_iterator<std::size_t>;
using Number = thrust::counting_iterator<Index>;

template <class Policy, class From, class To>
void copy_individuals(const Policy& policy, std::size_t count, const CopyVector<From, To>& copy) {
  thrust::for_each_n(policy, Count(0), count * copy.vectors_each(), copy);
}

}  // namespace

Ranking::Ranking(const detail::Layout& layout, std::size_t demes)
    : layout_(layout),
      keys_(demes * (std::size_t{layout.population} + layout.offspring)),
      order_(keys_.size()) {}

void Ranking::survive(Stream& stream, const PopulationsView& demes, std::size_t count,
                      Index generation) {
  const Candidates candidates{layout_.population, layout_.offspring, demes};
  const std::size_t total = count * candidates.each();
  const std::uint64_t bound = detail::Standings::bound(layout_.genes);
  std::uint64_t* keys = keys_.data();
  Index* order = order_.data();
  stream.wait();  // Asleep, through the breeding; Thrust's own waits spin.
  with_thrust(stream, scratch_, [&](const auto& policy) {
    const auto sort_by = [&]<class Key>(Key* own_keys) {
      thrust::tabulate(policy, own_keys, own_keys + total,
                       KeyOf<Key>{candidates, generation, bound});
      thrust::stable_sort_by_key(policy, own_keys, own_keys + total, order);
    };
    thrust::sequence(policy, order, order + total);
    if (count * bound >> 32 == 0) {
      sort_by(reinterpret_cast<std::uint32_t*>(keys));  // Half the passes, over fewer bytes.
    } else {
      sort_by(keys);
    }

    // The keys have served, so their memory now says who moves; and then the order's lists them.
    auto* fates = reinterpret_cast<Fate*>(keys);
    thrust::for_each_n(policy, Number(0), total, DecideFate{candidates, order, fates});
    const auto list = [&](Fate fate, Index* into) {
      return thrust::copy_if(policy, Number(0), Number(static_cast<Index>(total)), fates, into,
                             Is{fate});
    };
    Index* evicted = list(Fate::admitted, order);
    list(Fate::evicted, evicted);
    copy_individuals(
        policy, static_cast<std::size_t>(evicted - order),
        CopyVector<Listed, Listed>{
            demes.children, {candidates, order}, demes.population, {candidates, evicted}});
  });
}

void Ranking::take_census(Stream& stream, const PopulationsView& demes, std::size_t count,
                          detail::PopulationStats* census) {
  const auto deme_of = thrust::make_transform_iterator(Number(0), GroupOf{layout_.population});
  const auto individuals =
      thrust::make_transform_iterator(Number(0), CensusOf{layout_.population, demes});
  with_thrust(stream, scratch_, [&](const auto& policy) {
    thrust::reduce_by_key(policy, deme_of,
                          deme_of + static_cast<std::ptrdiff_t>(count * layout_.population),
                          individuals, thrust::make_discard_iterator(), census,
                          std::equal_to<Index>(), std::plus<detail::PopulationStats>());
  });
}

std::uint64_t Ranking::count_differences(Stream& stream, const Individuals& population,
                                         const detail::Member* leaders, std::size_t count) {
  const std::size_t words =
      count * layout_.population * (population.genome_bytes / sizeof(unsigned));
  const DifferingGenes differing{population, leaders, layout_.population,
                                 static_cast<unsigned>(8 * layout_.gene_bytes())};
  std::uint64_t total = 0;
  with_thrust(stream, scratch_, [&](const auto& policy) {
    total = thrust::transform_reduce(policy, Count(0), Count(words), differing, std::uint64_t{0},
                                     std::plus<std::uint64_t>());
  });
  return total;
}

void Ranking::gather(Stream& stream, const Individuals& population, const detail::Member* members,
                     std::size_t count, const Individuals& packed) {
  with_thrust(stream, scratch_, [&](const auto& policy) {
    copy_individuals(
        policy, count,
        CopyVector<Members, InOrder>{population, {members, layout_.population}, packed, {}});
  });
}

void Ranking::scatter(Stream& stream, const Individuals& packed, const detail::Member* members,
                      std::size_t count, const Individuals& population) {
  with_thrust(stream, scratch_, [&](const auto& policy) {
    copy_individuals(
        policy, count,
        CopyVector<InOrder, Members>{packed, {}, population, {members, layout_.population}});
  });
}

}  // namespace nqueens::cuda
