#include "host/genetic/evolve/survivor_selection.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <functional>
#include <numeric>

namespace nqueens::genetic {
namespace {

constexpr std::size_t kChunkSize = std::size_t{1} << 15;

constexpr std::size_t kCountersPerBin = 4;

std::size_t chunks_for(std::size_t size) { return (size + kChunkSize - 1) / kChunkSize; }

}  // namespace

template <class Use>
void SurvivorSelection::Chunk::with_keys(const SurvivalKeys& keys, Use use) const {
  if (keys.are_conflicts()) {
    use([own = scores.data()](std::size_t i) { return own[i]; });
    return;
  }
  use([&](std::size_t i) {
    return of_children ? keys.of_child(0) : keys.of_parent(first + static_cast<Index>(i), 0);
  });
}

void SurvivorSelection::Chunk::count_digit(const SurvivalKeys& keys, int shift, int bits) {
  // One more bin takes the keys whose higher digits are not the cutoff's.
  const std::uint64_t bins = std::uint64_t{1} << bits;
  histogram.assign((bins + 1) * kCountersPerBin, 0);
  with_keys(keys, [&, counters = histogram.data(), lowest = cutoff.key << bits](auto key) {
    const auto bin = [&](std::size_t i) {
      return kCountersPerBin * std::min((key(i) >> shift) - lowest, bins);
    };
    std::size_t i = 0;
    for (const std::size_t size = scores.size(); i + kCountersPerBin <= size;
         i += kCountersPerBin) {
      const std::array own{bin(i), bin(i + 1), bin(i + 2), bin(i + 3)};
      for (std::size_t j = 0; j < own.size(); ++j) ++counters[own[j] + j];
    }
    for (; i < scores.size(); ++i) ++counters[bin(i)];
  });
}

Index SurvivorSelection::Chunk::count(std::uint64_t low, std::uint64_t high) const {
  return std::accumulate(&histogram[low * kCountersPerBin], &histogram[high * kCountersPerBin],
                         Index{0});
}

void SurvivorSelection::decide(const Rules& rules, Index generation, Scores children,
                               Scores parents, ThreadPool& pool) {
  const auto population = static_cast<Index>(parents.size());
  const SurvivalKeys keys(population, static_cast<Index>(children.size()), rules.elitism,
                          generation);
  divide(children, parents);
  const auto on_each_chunk = [&](const auto& action) {
    if (children.size() + parents.size() < kChunkSize) {
      std::ranges::for_each(chunks_, action);
    } else {
      pool.run(chunks_.size(), [&](std::size_t chunk, std::size_t) { action(chunks_[chunk]); });
    }
  };
  std::atomic<std::uint64_t> all_bits = 1;
  on_each_chunk([&](const Chunk& chunk) {
    all_bits |=
        std::reduce(chunk.scores.begin(), chunk.scores.end(), Conflicts{0}, std::bit_or<>());
  });
  const auto key_bits = static_cast<int>(std::bit_width(rules.elitism ? all_bits.load() : 1));
  const int bits = digit_bits_for(key_bits, static_cast<double>(children.size() + parents.size()));
  auto cutoffs = Cutoffs::before_any_digit(population, rules);
  for (int shift = (key_bits - 1) / bits * bits; shift >= 0; shift -= bits) {
    on_each_chunk([&](Chunk& chunk) { chunk.count_digit(keys, shift, bits); });
    add_digit(rules, bits, cutoffs);
  }
  // Reserve the maximum, so that the vector is never copied as it grows.
  movers_.reserve(2 * parents.size());
  count_movers(cutoffs);
  on_each_chunk([&](const Chunk& chunk) { list_movers(chunk, keys); });
}

void SurvivorSelection::divide(Scores children, Scores parents) {
  chunks_.resize(chunks_for(children.size()) + chunks_for(parents.size()));
  auto chunk = chunks_.begin();
  for (const bool of_children : {true, false}) {
    const Scores all = of_children ? children : parents;
    for (std::size_t first = 0; first < all.size(); first += kChunkSize, ++chunk) {
      chunk->of_children = of_children;
      chunk->better = 0;
      chunk->cutoff = {};
      chunk->first = static_cast<Index>(first);
      chunk->scores = all.subspan(first, std::min(kChunkSize, all.size() - first));
    }
  }
}

void SurvivorSelection::add_digit(const Rules& rules, int bits, Cutoffs& cutoffs) {
  const auto count_of = [this](bool children) {
    return [this, children](std::uint64_t digit) {
      Index count = 0;
      for (const Chunk& chunk : chunks_)
        count += chunk.of_children == children ? chunk.count(digit, digit + 1) : 0;
      return count;
    };
  };
  cutoffs.add_digit(rules, bits, count_of(true), count_of(false));
  for (Chunk& chunk : chunks_) {
    const std::uint64_t key = (chunk.of_children ? cutoffs.children : cutoffs.parents).key;
    const std::uint64_t digit = key - (chunk.cutoff.key << bits);
    chunk.better += chunk.count(0, digit);
    chunk.cutoff = {key, chunk.count(digit, digit + 1)};
  }
}

void SurvivorSelection::count_movers(Cutoffs cutoffs) {
  std::size_t movers = 0;
  for (Chunk& chunk : chunks_) {
    Index& ties_left = (chunk.of_children ? cutoffs.children : cutoffs.parents).ties;
    chunk.cutoff.ties = std::min(ties_left, chunk.cutoff.ties);
    ties_left -= chunk.cutoff.ties;
    const std::size_t survivors = chunk.better + chunk.cutoff.ties;
    chunk.first_mover = movers;
    chunk.movers = chunk.of_children ? survivors : chunk.scores.size() - survivors;
    movers += chunk.movers;
  }
  replacements_ = movers / 2;
  if (movers_.size() < movers) movers_.resize(movers);
}

void SurvivorSelection::list_movers(const Chunk& chunk, const SurvivalKeys& keys) {
  if (chunk.movers == 0) return;
  Index* next = &movers_[chunk.first_mover];
  const Index* end = next + chunk.movers;
  std::size_t ties_seen = 0;
  chunk.with_keys(keys, [&, cutoff = chunk.cutoff, first = chunk.first,
                         of_children = chunk.of_children](auto key_of) {
    for (Index i = 0; next != end; ++i) {
      // Branch-free, because survival is unpredictable: every index is written, and `next` advances
      // only past a mover.
      const std::uint64_t key = key_of(i);
      const bool survives = key < cutoff.key + (ties_seen < cutoff.ties ? 1 : 0);
      ties_seen += key == cutoff.key ? 1 : 0;
      *next = first + i;
      next += survives == of_children ? 1 : 0;
    }
  });
}

std::span<const Index> SurvivorSelection::admitted_children() const {
  return std::span(movers_).first(replacements_);
}

std::span<const Index> SurvivorSelection::evicted_parents() const {
  return std::span(movers_).subspan(replacements_, replacements_);
}

}  // namespace nqueens::genetic
