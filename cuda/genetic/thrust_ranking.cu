// One radix sort ranks the candidates of all the islands: by island, and then by survival key.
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

#include "cuda/genetic/ranking_functors.cuh"

namespace nqueens::cuda {
namespace {

using Count = thrust::counting_iterator<std::size_t>;
using Number = thrust::counting_iterator<Index>;

template <class Policy, class From, class To>
void copy_individuals(const Policy& policy, std::size_t count, const CopyVector<From, To>& copy) {
  thrust::for_each_n(policy, Count(0), count * copy.vectors_each(), copy);
}

}  // namespace

Ranking::Ranking(const detail::Layout& layout, std::size_t islands)
    : layout_(layout),
      keys_(islands * (std::size_t{layout.population} + layout.offspring)),
      order_(keys_.size()) {}

void Ranking::survive(Stream& stream, const PopulationsView& batch, std::size_t count,
                      Index generation) {
  const Candidates candidates{layout_.population, layout_.offspring, batch};
  const std::size_t total = count * candidates.each();
  const std::uint64_t bound = detail::SurvivalKeys::bound(layout_.genes);
  std::uint64_t* keys = keys_.data();
  Index* order = order_.data();
  stream.wait();  // Sleep until breeding ends, because Thrust's own waits spin.
  with_thrust(stream, scratch_, [&](const auto& policy) {
    const auto sort_by = [&]<class Key>(Key* own_keys) {
      thrust::tabulate(policy, own_keys, own_keys + total,
                       SortKeyOf<Key>{candidates, generation, bound});
      thrust::stable_sort_by_key(policy, own_keys, own_keys + total, order);
    };
    thrust::sequence(policy, order, order + total);
    if (count * bound >> 32 == 0) {
      sort_by(reinterpret_cast<std::uint32_t*>(keys));  // Half the passes, over fewer bytes.
    } else {
      sort_by(keys);
    }

    // Reuse the keys' buffer for the move flags. Then reuse the order's buffer for two lists: the
    // admitted children, followed by the evicted parents.
    auto* flags = reinterpret_cast<MoveFlag*>(keys);
    thrust::for_each_n(policy, Number(0), total, SetMoveFlag{candidates, order, flags});
    const auto list = [&](MoveFlag flag, Index* into) {
      return thrust::copy_if(policy, Number(0), Number(static_cast<Index>(total)), flags, into,
                             HasMoveFlag{flag});
    };
    Index* evicted = list(MoveFlag::admitted, order);
    list(MoveFlag::evicted, evicted);
    copy_individuals(
        policy, static_cast<std::size_t>(evicted - order),
        CopyVector<CandidateList, CandidateList>{
            batch.children, {candidates, order}, batch.population, {candidates, evicted}});
  });
}

void Ranking::compute_stats(Stream& stream, const PopulationsView& batch, std::size_t count,
                            detail::PopulationStats* stats) {
  const auto island_of = thrust::make_transform_iterator(Number(0), GroupOf{layout_.population});
  const auto individuals =
      thrust::make_transform_iterator(Number(0), StatsOf{layout_.population, batch});
  with_thrust(stream, scratch_, [&](const auto& policy) {
    thrust::reduce_by_key(policy, island_of,
                          island_of + static_cast<std::ptrdiff_t>(count * layout_.population),
                          individuals, thrust::make_discard_iterator(), stats,
                          std::equal_to<Index>(), std::plus<detail::PopulationStats>());
  });
}

std::uint64_t Ranking::count_differences(Stream& stream, const Individuals& population,
                                         const detail::Member* best, std::size_t count) {
  const std::size_t words =
      count * layout_.population * (population.genome_bytes / sizeof(unsigned));
  const DifferingGenes differing{population, best, layout_.population,
                                 static_cast<unsigned>(8 * layout_.gene_bytes())};
  std::uint64_t total = 0;
  with_thrust(stream, scratch_, [&](const auto& policy) {
    total = thrust::transform_reduce(policy, Count(0), Count(words), differing, std::uint64_t{0},
                                     std::plus<std::uint64_t>());
  });
  return total;
}

void Ranking::gather(Stream& stream, const Individuals& population, const detail::Member* ids,
                     std::size_t count, const Individuals& packed) {
  with_thrust(stream, scratch_, [&](const auto& policy) {
    copy_individuals(
        policy, count,
        CopyVector<IdList, InOrder>{population, {ids, layout_.population}, packed, {}});
  });
}

void Ranking::scatter(Stream& stream, const Individuals& packed, const detail::Member* ids,
                      std::size_t count, const Individuals& population) {
  with_thrust(stream, scratch_, [&](const auto& policy) {
    copy_individuals(
        policy, count,
        CopyVector<InOrder, IdList>{packed, {}, population, {ids, layout_.population}});
  });
}

}  // namespace nqueens::cuda
