// Validates the user's settings, and converts them to the form that the operators read.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "host_device/genetic/rules.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::genetic {

inline constexpr std::uint64_t kMaxGenerations = 4'000'000'000;

/// The default limit of a sweep, and of a run that keeps going.
inline constexpr std::uint64_t kFixedGenerations = 1000;

/// Throws `InputError`. `DeviceSelection` checks the upper limit on the population.
void validate(int n, const Scale& scale, const Operators& operators);
void validate_ring(const Scale& scale, std::uint64_t islands, std::uint64_t migration_interval,
                   std::uint64_t restart_after);

/// Throws an `InputError` that names `what`, the value and the range.
void require_in_range(const char* what, std::uint64_t value, std::uint64_t min, std::uint64_t max);

[[nodiscard]] bool has_solution(int n);

/// `scale`, with the default number of offspring filled in. The functions below need that if there
/// are elites.
[[nodiscard]] Scale with_offspring(Scale scale, const Operators& operators);

/// The limit in `scale`, or else its default: `usual` if there is no budget.
[[nodiscard]] std::uint64_t generation_limit(const Scale& scale, std::uint64_t usual);

[[nodiscard]] inline bool is_within_budget(const Scale& scale, int n, std::uint64_t evaluations,
                                           std::uint64_t trials) {
  return !scale.max_evaluations ||
         charged_evaluations(evaluations, trials, n) <= static_cast<double>(*scale.max_evaluations);
}

/// The array that a `Constraints` views, for a `checked` square board. It is empty if that is.
[[nodiscard]] std::vector<Index> constraint_words(const Board& board);
[[nodiscard]] Constraints constraints_of(const Board& board, const std::vector<Index>& words);

/// The population and offspring must fit an `Index`.
[[nodiscard]] Layout make_layout(int n, const Scale& scale);

[[nodiscard]] Rules make_rules(const Operators& operators, std::uint64_t seed, Index island);

}  // namespace nqueens::genetic
