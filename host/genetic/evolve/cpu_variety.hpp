// The CPU's count of different boards, and of repeated genes. variety.hpp defines them.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "host/genetic/evolve/cpu_offspring_generator.hpp"
#include "host/support/huge_pages.hpp"
#include "host_device/genetic/variety.hpp"

namespace nqueens::genetic {

/// A number for each different board of each island, which starts at 0. Any thread may use it.
class BoardTable {
 public:
  /// It may be only a third full.
  static constexpr double kMaxBytesPerBoard = 3 * (sizeof(std::uint64_t) + sizeof(Index));

  void clear(std::size_t boards) {
    const std::size_t slots = std::bit_ceil(boards + (boards / 2));
    reserve_huge(slots_, slots);
    reserve_huge(numbers_, slots);
    slots_.assign(slots, 0);
    numbers_.assign(slots, 0);
  }

  /// Calls `visit(index, number)` for each board, and returns how many were new.
  template <class Gene, class Visit>
  std::uint64_t look_up(Index island, Individuals<Gene> boards, Index begin, Index end,
                        Visit visit) {
    const std::size_t mask = slots_.size() - 1;
    const std::size_t words = boards.stride * sizeof(Gene) / sizeof(std::uint64_t);
    std::uint64_t added = 0;
    // The slots of several boards are fetched together.
    std::array<std::uint64_t, 32> hashes;
    for (Index first = begin; first < end; first += hashes.size()) {
      const Index count = std::min<Index>(hashes.size(), end - first);
      for (Index i = 0; i < count; ++i) {
        hashes[i] = board_hash(island, words, [genome = boards.genome(first + i)](std::size_t at) {
          std::uint64_t word = 0;
          std::memcpy(&word, genome + (at * sizeof(word) / sizeof(Gene)), sizeof(word));
          return word;
        });
        __builtin_prefetch(&slots_[hashes[i] & mask]);
      }
      for (Index i = 0; i < count; ++i) {
        const std::uint64_t hash = hashes[i];
        const std::size_t found = slot_of(hash, mask, [&](std::size_t slot) {
          const std::atomic_ref own(slots_[slot]);
          std::uint64_t held = own.load(std::memory_order_relaxed);
          if (held == 0 && own.compare_exchange_strong(held, hash, std::memory_order_relaxed))
            ++added;
          return held;
        });
        visit(first + i, std::atomic_ref(numbers_[found]));
      }
    }
    return added;
  }

 private:
  std::vector<std::uint64_t> slots_;
  std::vector<Index> numbers_;
};

/// Each thread has its own. It works on a strip: 16 bytes at the same place in each genome.
template <class Gene>
class RepeatCounter {
 public:
  static constexpr Index kStripGenes = kGenomeAlignment / sizeof(Gene);

  explicit RepeatCounter(const Layout& layout)
      : genes_(layout.genes),
        terms_(EntropySample{layout.population}.terms()),
        times_(std::size_t{kStripGenes} * genes_) {
    const EntropySample sample{layout.population};
    for (Index i = 0; i < sample.size(); ++i) members_.push_back(static_cast<Index>(sample[i]));
    others_.resize(members_.size());
  }

  /// The strip's part of `Variety::repeats`.
  std::uint64_t count(Individuals<Gene> boards, Index strip) {
    const Index first = strip * kStripGenes;
    const Index width = std::min(kStripGenes, genes_ - first);
    // Most strips of a converged island are the same, so those are counted together.
    Strip model;
    std::memcpy(&model, boards.genome(0) + first, sizeof(model));
    std::size_t others = 0;
    for (const Index member : members_) {
      std::memcpy(&others_[others], boards.genome(member) + first, sizeof(model));
      others += std::memcmp(&others_[others], &model, sizeof(model)) == 0 ? 0 : 1;
    }
    const auto times = [table = times_.data()](const Strip& genes, Index i) -> Index& {
      return table[(std::size_t{genes[i]} * kStripGenes) + i];
    };
    for (Index i = 0; i < width; ++i)
      times(model, i) = static_cast<Index>(members_.size() - others);
    for (const Strip& genes : std::span(others_).first(others)) {
      for (Index i = 0; i < width; ++i) ++times(genes, i);
    }
    std::uint64_t repeats = 0;
    const auto take = [&](Index& counted) { repeats += terms_[std::exchange(counted, 0)]; };
    if (others >= genes_) {
      std::ranges::for_each(times_, take);
      return repeats;
    }
    others_[others] = model;
    for (const Strip& genes : std::span(others_).first(others + 1)) {
      for (Index i = 0; i < width; ++i) take(times(genes, i));
    }
    return repeats;
  }

 private:
  using Strip = std::array<Gene, kStripGenes>;

  Index genes_;
  std::vector<std::uint64_t> terms_;
  std::vector<Index> times_;  ///< By value, and then by position in the strip. Zero between calls.
  std::vector<Index> members_;
  std::vector<Strip> others_;
};

}  // namespace nqueens::genetic
