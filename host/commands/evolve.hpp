// One run of the genetic algorithm: its options, its files and its result.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "host/commands/console.hpp"
#include "host/commands/option.hpp"
#include "host/support/json.hpp"
#include "host_device/genetic/operators.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::commands {

inline constexpr int kDefaultQueens = 8;

class EvolveRequest {
 public:
  EvolveRequest() = default;
  EvolveRequest(const EvolveRequest&) = delete;
  EvolveRequest& operator=(const EvolveRequest&) = delete;

  /// All the options.
  [[nodiscard]] OptionTable table();

  /// Those that also suit a run which the caller steps.
  [[nodiscard]] OptionTable stepping_table();

  /// Call it once the arguments are stored. It takes the other settings from any checkpoint, reads
  /// the board and the start, and checks that the outputs may be written.
  void reconcile(const Arguments& arguments, Console& console);

  /// Runs, and writes any log. `unsaved` is set to why the log or the checkpoint is not whole.
  [[nodiscard]] EvolveResult run(Console& console, std::string& unsaved) const;

  Board board{0, 0};  ///< A caller may give it. It has no rows until then, or until `reconcile`.
  EvolveOptions options;

 private:
  [[nodiscard]] OptionTable algorithm_options();
  void read_board(Console& console, const Control& control);

  std::optional<int> n_;
  std::optional<std::string> board_file_;
  std::optional<std::filesystem::path> start_;
  std::optional<std::filesystem::path> log_;
  std::optional<std::filesystem::path> config_;
  std::vector<std::function<void()>> stores_;  ///< Each repeats the storing of one option.
};

/// The options that a run which is being stepped can change.
[[nodiscard]] OptionTable steering_options(EvolveOptions& options);

/// An argument for elitism or for elites overrides whatever else has set either.
void choose_survival(const Arguments& arguments, Operators& operators);

/// `best` is left null, since it may be a million numbers, and `solutions` is left out.
[[nodiscard]] Json evolve_json(const EvolveResult& result, std::uint64_t seed);

// What `sweep` shares.

template <class Kind>
[[nodiscard]] Parser<Kind> operator_name() {
  return one_of(genetic::all_operators<Kind>());
}

[[nodiscard]] Parser<int> number_of_cuts();
[[nodiscard]] OptionTable limit_options(Scale& scale, std::string_view default_generations);
[[nodiscard]] OptionTable fitness_option(FitnessMethod& method);

}  // namespace nqueens::commands
