// Each step of the genetic algorithm alone: random numbers, operators, fitness and survival.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <numeric>
#include <random>
#include <set>
#include <vector>

#include "host/genetic/evolve/cpu_team.hpp"
#include "host/genetic/evolve/philox_table.hpp"
#include "host/genetic/evolve/settings.hpp"
#include "host/genetic/evolve/simd_pair_fitness.hpp"
#include "host/genetic/evolve/survivor_selection.hpp"
#include "host/support/simd.hpp"
#include "host_device/genetic/breeder.hpp"
#include "tests/genetic/operator_fixture.hpp"
#include "tests/helpers/runs.hpp"

namespace nqueens::genetic {
namespace {

TEST(Philox, GivesThePublishedTestVectors) {
  // From the Random123 library's known answers.
  EXPECT_EQ(HostPhilox::generate({}, 0),
            (PhiloxBlock{0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8}));
  EXPECT_EQ(HostPhilox::generate({~0U, ~0U, ~0U, ~0U}, ~0ULL),
            (PhiloxBlock{0x408F276D, 0x41C83B0E, 0xA20BC7C6, 0x6D5451FD}));
}

TEST_F(Operator, DrawsAreUniformEvenOverHugeRanges) {
  // Plain scaling would make multiples of 3 half of the draws.
  HostRandom draws = stream(0);
  int multiples = 0;
  for (int i = 0; i < 30'000; ++i) multiples += draws.below(3U << 30) % 3 == 0 ? 1 : 0;
  EXPECT_NEAR(multiples, 10'000, 400);
}

TEST_F(Operator, CrossoversGiveTheTextbookChildren) {
  const Genes ordered = identity(9);
  const Genes mixed{8, 2, 6, 7, 1, 5, 4, 0, 3};
  const auto child = [&](Crossover crossover, const Genes& first, const Genes& second, Index begin,
                         Index end) {
    return child_of(first, second, [&](auto genomes) {
      with_operator(crossover, [&](auto cross) {
        cross(team, genomes, CrossoverChoices<HostRandom>{begin, end, 8, stream(0)});
      });
    });
  };
  EXPECT_EQ(child(Crossover::cutfill, ordered, mixed, 0, 3), (Genes{0, 1, 2, 7, 5, 4, 3, 8, 6}));
  EXPECT_EQ(child(Crossover::pmx, mixed, ordered, 3, 7), (Genes{8, 2, 1, 3, 4, 5, 6, 0, 7}));
  // With every cut taken the parents alternate, 0 2 2 7 4 5 6 0 8, and 1 and 3 are missing.
  EXPECT_EQ(child(Crossover::multi, ordered, mixed, 0, 0), (Genes{0, 2, 1, 7, 4, 5, 6, 3, 8}));
  EXPECT_EQ(child(Crossover::order, ordered, mixed, 3, 7), (Genes{2, 7, 1, 3, 4, 5, 6, 0, 8}));
  EXPECT_EQ(child(Crossover::cycle, ordered, mixed, 0, 0), (Genes{0, 2, 6, 3, 1, 5, 4, 7, 8}));
}

TEST_F(Operator, TheTableGivesPhiloxsWordsOnEverySimdTarget) {
  const Rules rules{.seed = ~7ULL, .island = 5};
  const auto below = [&](Index bound) { return static_cast<Index>(random() % bound); };
  for (const SimdTarget& target : runnable_simd_targets()) {
    const ForcedSimdTarget forced(target);
    PhiloxTable table;
    for (int trial = 0; trial < 300; ++trial) {
      const Index first = 0x7FFFFFD0 + below(40);
      const Index lanes = 1 + below(kPhiloxLanes);
      const auto purpose = static_cast<Purpose>(below(5));
      table.open(rules.seed, first_counter(rules, 9, first, purpose), lanes, 4 * below(17));
      for (int streams = 0; streams < 4; ++streams) {
        const Index individual = first + below(lanes);
        Random<PhiloxTable*> tabled(rules.seed, first_counter(rules, 9, individual, purpose),
                                    &table);
        HostRandom plain(rules.seed, first_counter(rules, 9, individual, purpose));
        for (Index words = below(150); words > 0; --words) ASSERT_EQ(tabled.word(), plain.word());
        const Index block = below(99);
        ASSERT_EQ(tabled.block(block), plain.block(block));
      }
    }
  }
}

TEST_F(Operator, EveryCombinationReturnsAPermutation) {
  const std::vector<Conflicts> scores(100);
  for (Operators operators : testing::every_operator()) {
    for (Index trial = 0; trial < 400; ++trial) {
      const Index size = 1 + (trial % 70);
      operators.cuts = 1 + static_cast<int>(random() % std::max(1U, size - 1));
      const Layout layout = genetic::make_layout(static_cast<int>(size),
                                                 {.local_search = std::uint64_t{trial % 3} * 10});
      const Breeder<HostPhilox> breeder(layout, genetic::make_rules(operators, trial, 0), 1);
      const Mating mating = breeder.plan_mating(trial, {scores.data()});
      ASSERT_TRUE(is_permutation(child_of(shuffled(size), shuffled(size), [&](auto genomes) {
        breeder.cross_and_mutate(team, trial, mating, genomes);
        breeder.start_search(trial).run(team, genomes.child);
      })));
    }
  }
}

TEST_F(Operator, InitialBoardsAreUniformPermutations) {
  const Layout layout = genetic::make_layout(4, {});
  std::map<Genes, int> seen;
  for (Index i = 0; i < 24'000; ++i) {
    Genes genes(4);
    Breeder<HostPhilox>(layout, {}, 0).make_initial_board(team, i, genes.data());
    ++seen[genes];
  }
  EXPECT_EQ(seen.size(), 24U);
  for (const auto& [genes, times] : seen)
    EXPECT_TRUE(is_permutation(genes) && std::abs(times - 1000) < 150);
}

TEST_F(Operator, MutationsAlwaysChangeTheBoardAndCanMoveEveryGene) {
  for (const Index size : {2U, 3U, 8U, 33U}) {
    const Layout layout = genetic::make_layout(static_cast<int>(size), {});
    std::set<std::pair<bool, Index>> moved;
    for (Index trial = 0; trial < 4000; ++trial) {
      const bool bitwise = trial % 2 == 1;
      Genes genes = identity(size);
      HostRandom draws = stream(trial);
      bitwise ? bitwise_mutation(team, genes.data(), layout, draws)
              : swap_mutation(team, genes.data(), layout, draws);
      ASSERT_TRUE(is_permutation(genes));
      ASSERT_NE(genes, identity(size));
      for (Index i = 0; i < size; ++i) {
        if (genes[i] != i) moved.emplace(bitwise, i);
      }
    }
    EXPECT_EQ(moved.size(), 2 * size);
  }
}

TEST_F(Operator, ConflictMutationMovesAnAttackedQueenAndOneOther) {
  // Only rows 0 and 7 attack each other.
  const Genes board{0, 2, 4, 6, 1, 3, 5, 7};
  ASSERT_EQ(plain_conflicts(board), 1U);
  const Layout layout = genetic::make_layout(8, {});
  std::set<Genes> seen;
  for (Index trial = 0; trial < 2000; ++trial) {
    Genes genes = board;
    HostRandom draws = stream(trial);
    conflict_mutation(team, genes.data(), layout, draws);
    ASSERT_TRUE(genes[0] != 0 || genes[7] != 7);
    seen.insert(genes);
  }
  EXPECT_EQ(seen.size(), 13U);
}

TEST_F(Operator, ATallyInBytesNoticesThatItOverflowed) {
  Genes scratch(std::size_t{kCellsPerGene} * 3000);
  const CpuTeam<Index> own{{scratch.data()}};
  for (const Index on_one_diagonal : {0, 255, 256, 257, 512, 3000}) {
    Genes genes = identity(3000);
    std::shuffle(genes.begin() + on_one_diagonal, genes.end(), random);
    with_tally(own, genetic::make_layout(3000, {}), genes.data(),
               [&](const auto& diagonals, Conflicts conflicts) {
                 EXPECT_EQ(conflicts, plain_conflicts(genes));
                 EXPECT_TRUE(on_one_diagonal == 0 || diagonals.is_attacked(genes.data(), 9));
               });
  }
}

TEST_F(Operator, BitwiseMutationRedrawsOneGeneInN) {
  for (const int size : {10, 1'000'000}) {
    const Layout layout = genetic::make_layout(size, {});
    HostRandom draws = stream(0);
    int untouched = 0;
    for (int i = 0; i < 40'000; ++i)
      untouched += genes_to_skip(layout, draws) >= layout.genes ? 1 : 0;
    EXPECT_NEAR(untouched / 40'000.0, std::pow(1 - (1.0 / size), size), 0.01);
  }
}

TEST_F(Operator, ATournamentPicksTheBestTwoThatItDraws) {
  const Layout layout = genetic::make_layout(8, {.population = 12});
  const Breeder<HostPhilox> breeder(layout, {}, 1);
  std::vector<Conflicts> scores(12);
  for (Index child = 0; child < 2000; ++child) {
    std::ranges::generate(scores, [this] { return random() % 5; });
    Genes drawn;
    HostRandom draws(0, first_counter({}, 1, child / 2, Purpose::mating));
    for (Index draw = 0; draw < layout.tournament; ++draw) {
      const Index entrant = draws.below(12);
      if (std::ranges::count(drawn, entrant) == 0) drawn.push_back(entrant);
    }
    const Genes in_order = drawn;
    std::ranges::sort(drawn, {}, [&](Index entrant) {
      return std::pair(scores[entrant], std::ranges::find(in_order, entrant));
    });
    const Mating mating = breeder.plan_mating(child, {scores.data()});
    ASSERT_EQ(mating.parents.first, drawn[0]);
    ASSERT_EQ(mating.parents.second, drawn[drawn.size() > 1 ? 1 : 0]);
  }
}

TEST_F(Operator, AnExchangeHelpsExactlyWhenItLowersTheConflicts) {
  for (Index size = 2; size < 14; ++size) {
    const Genes genes = shuffled(size);
    const Diagonals<SerialTeam<Index>> diagonals(team, size);
    ASSERT_EQ(diagonals.tally(team, genes.data()), plain_conflicts(genes));
    for (Index pair = 0; pair < size * size; ++pair) {
      Genes after = genes;
      std::swap(after[pair / size], after[pair % size]);
      ASSERT_EQ(diagonals.exchange_helps(genes.data(), pair / size, pair % size),
                plain_conflicts(after) < plain_conflicts(genes));
    }
  }
}

TEST_F(Operator, LocalSearchKeepsToItsTrialsAndEndsByItself) {
  const Genes start = shuffled(300);
  Genes once = start;
  LocalSearch(300, 1, stream(0)).run(team, once.data());
  EXPECT_LE(std::transform_reduce(once.begin(), once.end(), start.begin(), 0, std::plus<>(),
                                  std::not_equal_to<>()),
            2);
  for (const Index size : {3U, 6U, 300U}) {
    Genes genes = shuffled(size);
    LocalSearch(size, ~std::uint64_t{0}, stream(size)).run(team, genes.data());
    EXPECT_LE(plain_conflicts(genes), 3U);
  }
}

template <class Gene>
void expect_pairs_agree(const Genes& board) {
  std::vector<Gene> genes(board.begin(), board.end());
  const Conflicts expected = plain_conflicts(genes);
  const auto size = static_cast<Index>(genes.size());
  genes.resize(size + genetic::kPairPaddingBytes, 1);
  const Index middle = (size / 2) + 1;
  EXPECT_EQ(genetic::conflicts_by_pairs(genes.data(), size, 1, middle) +
                genetic::conflicts_by_pairs(genes.data(), size, middle, size),
            expected);
  EXPECT_EQ(genetic::conflicts_by_pairs(genes.data(), size, 1, size), expected);
}

TEST_F(Operator, PairsAgreeWithAPlainCountOnEverySimdTarget) {
  ASSERT_FALSE(runnable_simd_targets().empty());
  for (const SimdTarget& target : runnable_simd_targets()) {
    const ForcedSimdTarget forced(target);
    for (const Index size : {1U, 2U, 7U, 32U, 33U, 64U, 65U, 200U, 256U}) {
      for (const Genes& board : {shuffled(size), identity(size)}) {
        expect_pairs_agree<std::uint8_t>(board);
        expect_pairs_agree<std::uint16_t>(board);
        expect_pairs_agree<std::uint32_t>(board);
      }
    }
  }
}

TEST_F(Operator, TheFittestSurviveWithChildrenWinningTies) {
  ThreadPool pool(3);
  genetic::SurvivorSelection selection;
  for (const auto& [offspring, population] :
       {std::pair{2U, 9U}, {9U, 9U}, {30U, 4U}, {70'000U, 90'000U}}) {
    std::vector<Conflicts> scores(offspring + population);
    // Scores far apart take several digits, and must not take memory in proportion.
    std::ranges::generate(scores, [this] { return (random() % 4 << 37) + (random() % 2 << 9); });
    Genes order = identity(offspring + population);
    std::ranges::sort(order, {}, [&](Index each) { return std::pair(scores[each], each); });
    std::set<Index> admitted;
    std::set<Index> evicted;
    for (Index rank = 0; rank < order.size(); ++rank) {
      if (rank < population && order[rank] < offspring) admitted.insert(order[rank]);
      if (rank >= population && order[rank] >= offspring) evicted.insert(order[rank] - offspring);
    }
    selection.decide({}, 1, std::span(scores).first(offspring), std::span(scores).last(population),
                     pool);
    EXPECT_TRUE(std::ranges::equal(selection.admitted_children(), admitted));
    EXPECT_TRUE(std::ranges::equal(selection.evicted_parents(), evicted));
  }
}

TEST_F(Operator, JustTheElitesSurviveAndTheBestChildrenFillTheRest) {
  ThreadPool pool(3);
  genetic::SurvivorSelection selection;
  const auto best = [](const std::vector<Conflicts>& scores, Index count) {
    Genes order = identity(static_cast<Index>(scores.size()));
    std::ranges::sort(order, {}, [&](Index each) { return std::pair(scores[each], each); });
    return std::pair(std::set(order.begin(), order.begin() + count),
                     std::set(order.begin() + count, order.end()));
  };
  for (const auto& [offspring, population, elites] :
       {std::array{9U, 9U, 0U}, {7U, 9U, 2U}, {30U, 4U, 3U}, {70'000U, 90'000U, 40'000U}}) {
    std::vector<Conflicts> children(offspring);
    std::vector<Conflicts> parents(population);
    for (auto* scores : {&children, &parents})
      std::ranges::generate(*scores, [this] { return random() % 4; });
    selection.decide({.elites = elites}, 1, children, parents, pool);
    EXPECT_TRUE(std::ranges::equal(selection.admitted_children(),
                                   best(children, population - elites).first));
    EXPECT_TRUE(std::ranges::equal(selection.evicted_parents(), best(parents, elites).second));
  }
}

TEST_F(Operator, WithoutElitismChildrenReplaceTheOldest) {
  ThreadPool pool(1);
  genetic::SurvivorSelection selection;
  const std::vector<Conflicts> children(2, 99);
  const std::vector<Conflicts> parents(5, 0);
  Index generation = 0;
  for (const Genes& oldest : {Genes{0, 1}, {2, 3}, {0, 4}, {1, 2}}) {
    selection.decide({.elitism = false}, ++generation, children, parents, pool);
    EXPECT_TRUE(std::ranges::equal(selection.evicted_parents(), oldest)) << generation;
  }
}

}  // namespace
}  // namespace nqueens::genetic
