#include "host/genetic/evolve/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include "host/board/rules.hpp"
#include "host/engines/reference/search.hpp"
#include "host_device/genetic/streams.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::genetic {
namespace {

void require_probability(const char* what, double value) {
  if (std::isnan(value) || value < 0 || value > 1) {
    throw InputError(fmt::format("{} must be from 0 to 1, not {}", what, value));
  }
}

void validate_elites(std::uint64_t elites, const Scale& scale, bool elitism) {
  require_in_range("elites must leave room for a child, so they", elites, 0, scale.population - 1);
  if (elites > 0 && !elitism)
    throw InputError(fmt::format("elites must be 0 without elitism, not {}", elites));
  if (const std::uint64_t places = scale.population - elites;
      scale.offspring.value_or(places) < places) {
    throw InputError(
        fmt::format("children fill the {} places that the elites leave, so offspring must be at "
                    "least that, not {}",
                    places, scale.offspring.value_or(0)));
  }
}

std::uint64_t chance_of(double probability) {
  return static_cast<std::uint64_t>(std::llround(probability * 0x1p32));
}

}  // namespace

void require_in_range(const char* what, std::uint64_t value, std::uint64_t min, std::uint64_t max) {
  if (value < min || value > max) {
    throw InputError(fmt::format("{} must be from {} to {}, not {}", what, min, max, value));
  }
}

void validate(int n, const Scale& scale, const Operators& operators) {
  if (n < 1 || n > kMaxEvolveSize) {
    throw InputError(fmt::format("N must be from 1 to {}, not {}", kMaxEvolveSize, n));
  }
  if (scale.population < 2) {
    throw InputError(fmt::format("the population must be at least 2, not {}", scale.population));
  }
  if (operators.selection == Selection::tournament) {
    require_in_range("the tournament (5 unless set) cannot be larger than the population: it",
                     scale.tournament, 2, scale.population);
  }
  if (scale.offspring == 0U) throw InputError("offspring must be at least 1, not 0");
  if (operators.elites) {
    validate_elites(*operators.elites, scale, operators.elitism);
  } else if (!operators.elitism) {
    require_in_range("without elitism every child takes a place, so offspring",
                     scale.offspring.value_or(scale.population), 1, scale.population);
  }
  require_in_range("generations", generation_limit(scale, 0), 0, kMaxGenerations);
  require_probability("the mutation probability", operators.mutation_probability);
  require_probability("the crossover probability", operators.crossover_probability);
  if (const int max = std::max(1, n - 1); operators.cuts < 1 || operators.cuts > max) {
    throw InputError(
        fmt::format("cuts must be from 1 to {} for N={}, not {}", max, n, operators.cuts));
  }
}

void validate_ring(const Scale& scale, std::uint64_t islands, std::uint64_t migration_interval,
                   std::uint64_t restart_after) {
  require_in_range("islands", islands, 1, kMaxIslands);
  if (scale.max_evaluations && *scale.max_evaluations / islands < scale.population) {
    throw InputError(
        fmt::format("the random start alone takes {:.0f} evaluations, so the budget cannot be {}",
                    static_cast<double>(islands) * static_cast<double>(scale.population),
                    *scale.max_evaluations));
  }
  require_in_range("the migration interval", migration_interval, 1, kMaxGenerations);
  require_in_range("the generations before a restart", restart_after, 0, kMaxGenerations);
}

bool has_solution(int n) {
  // Every N from 4 has a solution, by a known construction. Below 4, a search takes a few steps.
  return n >= 4 || reference::count_completions(reference::Queens(n, reference::kEmpty)) > 0;
}

Scale with_offspring(Scale scale, const Operators& operators) {
  scale.offspring = scale.offspring.value_or(scale.population - operators.elites.value_or(0));
  return scale;
}

std::uint64_t generation_limit(const Scale& scale, std::uint64_t usual) {
  if (scale.generations != kDefaultGenerations) return scale.generations;
  return scale.max_evaluations ? kMaxGenerations : std::min(usual, kMaxGenerations);
}

std::vector<Index> constraint_words(const Board& board) {
  if (is_empty(board)) return {};
  const auto side = static_cast<Index>(board.rows);
  std::vector<Index> words(Constraints{.side = side}.size());
  const std::span<Index> is_fixed = std::span(words).subspan(std::size_t{2} * side, side);
  std::vector<bool> is_taken(side);
  Index place = side - static_cast<Index>(board.fixed.size());
  for (const auto [row, column] : board.fixed) {
    words[place] = row;
    words[side + place++] = column;
    is_fixed[row] = 1;
    is_taken[column] = true;
  }
  for (Index line = 0, rows = 0, columns = 0; line < side; ++line) {
    if (is_fixed[line] == 0) words[rows++] = line;
    if (!is_taken[line]) words[side + columns++] = line;
  }
  for (const auto [row, column] : board.blocked) {
    const Index square = (row * side) + column;
    words[(3 * side) + (square / 32)] |= 1U << (square % 32);
  }
  return words;
}

Constraints constraints_of(const Board& board, const std::vector<Index>& words) {
  if (words.empty()) return {};
  return {words.data(), static_cast<Index>(board.rows), static_cast<Index>(board.fixed.size())};
}

Layout make_layout(int n, const Scale& scale) {
  Layout layout{.genes = static_cast<Index>(n),
                .population = static_cast<Index>(scale.population),
                .offspring = static_cast<Index>(scale.offspring.value_or(scale.population)),
                .tournament = static_cast<Index>(scale.tournament),
                .local_search = scale.local_search,
                .skip_powers = static_cast<int>(std::bit_width(static_cast<Index>(n)))};
  double chance = 1 - (1.0 / n);
  for (double& entry : layout.skip_chance) {
    entry = chance;
    chance *= chance;
  }
  return layout;
}

Rules make_rules(const Operators& operators, std::uint64_t seed, Index island) {
  return {.seed = seed,
          .mutation_chance = chance_of(operators.mutation_probability),
          .crossover_chance = chance_of(operators.crossover_probability),
          .island = island,
          .cuts = static_cast<Index>(operators.cuts),
          .mutation = operators.mutation,
          .crossover = operators.crossover,
          .selection = operators.selection,
          .elitism = operators.elitism || operators.elites,
          .elites = operators.elites};
}

}  // namespace nqueens::genetic
