#include "host/genetic/evolve/survivor_selection.hpp"

#include <algorithm>
#include <numeric>

namespace nqueens::genetic {
namespace {

using detail::Index;
using detail::SurvivalKeys;

constexpr std::size_t kChunkSize = std::size_t{1} << 15;

std::size_t chunks_for(std::size_t size) { return (size + kChunkSize - 1) / kChunkSize; }

}  // namespace

template <class Visit>
void SurvivorSelection::Chunk::for_each_key(const SurvivalKeys& keys, Visit visit) const {
  Index index = first;
  for (const detail::Conflicts conflicts : scores) {
    if (!visit(index, of_children ? keys.of_child(conflicts) : keys.of_parent(index, conflicts)))
      return;
    ++index;
  }
}

std::size_t SurvivorSelection::Chunk::count_at(std::uint64_t key) const {
  return key < histogram.size() ? histogram[key] : 0;
}

void SurvivorSelection::decide(const SurvivalKeys& keys, Scores children, Scores parents,
                               ThreadPool& pool) {
  divide(children, parents);
  const auto on_each_chunk = [&](const auto& action) {
    if (children.size() + parents.size() < kChunkSize) {
      std::ranges::for_each(chunks_, action);
    } else {
      pool.run(chunks_.size(), [&](std::size_t chunk, std::size_t) { action(chunks_[chunk]); });
    }
  };
  on_each_chunk([&](Chunk& chunk) {
    chunk.histogram.clear();
    chunk.for_each_key(keys, [&](Index, std::uint64_t key) {
      if (key >= chunk.histogram.size()) chunk.histogram.resize(key + 1);
      ++chunk.histogram[key];
      return true;
    });
  });
  find_cutoff(parents.size());
  on_each_chunk([&](const Chunk& chunk) { list_movers(chunk, keys); });
}

void SurvivorSelection::divide(Scores children, Scores parents) {
  chunks_.resize(chunks_for(children.size()) + chunks_for(parents.size()));
  auto chunk = chunks_.begin();
  for (const bool of_children : {true, false}) {
    const Scores all = of_children ? children : parents;
    for (std::size_t first = 0; first < all.size(); first += kChunkSize, ++chunk) {
      chunk->of_children = of_children;
      chunk->first = static_cast<Index>(first);
      chunk->scores = all.subspan(first, std::min(kChunkSize, all.size() - first));
    }
  }
}

void SurvivorSelection::find_cutoff(std::size_t population) {
  std::size_t slots_left = population;
  for (cutoff_ = 0;; ++cutoff_) {
    std::size_t tied = 0;
    for (const Chunk& chunk : chunks_) tied += chunk.count_at(cutoff_);
    if (tied >= slots_left) break;
    slots_left -= tied;
  }
  std::size_t movers = 0;
  for (Chunk& chunk : chunks_) {
    chunk.ties_admitted = std::min(slots_left, chunk.count_at(cutoff_));
    slots_left -= chunk.ties_admitted;
    const auto better = std::span(chunk.histogram).first(std::min(cutoff_, chunk.histogram.size()));
    const std::size_t survivors =
        std::accumulate(better.begin(), better.end(), chunk.ties_admitted);
    chunk.first_mover = movers;
    chunk.movers = chunk.of_children ? survivors : chunk.scores.size() - survivors;
    movers += chunk.movers;
  }
  replacements_ = movers / 2;
  // Reserve the maximum, so that the vector is never copied as it grows.
  movers_.reserve(2 * population);
  if (movers_.size() < movers) movers_.resize(movers);
}

void SurvivorSelection::list_movers(const Chunk& chunk, const SurvivalKeys& keys) {
  if (chunk.movers == 0) return;
  Index* next = &movers_[chunk.first_mover];
  const Index* end = next + chunk.movers;
  std::size_t ties_seen = 0;
  chunk.for_each_key(keys, [&, cutoff = cutoff_](Index index, std::uint64_t key) {
    // Branch-free, because survival is unpredictable: every index is written, and `next` advances
    // only past a mover.
    const bool survives = key < cutoff + (ties_seen < chunk.ties_admitted ? 1 : 0);
    ties_seen += key == cutoff ? 1 : 0;
    *next = index;
    next += survives == chunk.of_children ? 1 : 0;
    return next != end;
  });
}

std::span<const Index> SurvivorSelection::admitted_children() const {
  return std::span(movers_).first(replacements_);
}

std::span<const Index> SurvivorSelection::evicted_parents() const {
  return std::span(movers_).subspan(replacements_, replacements_);
}

}  // namespace nqueens::genetic
