// Checkpoints: a resumed run is the same run, and a file that cannot be trusted is left alone.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>

#include "host/board/rules.hpp"
#include "host/support/checksum.hpp"
#include "nqueens/nqueens.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/folder.hpp"
#include "tests/helpers/runs.hpp"

namespace nqueens {
namespace {

using testing::history;
using testing::throws_saying;

class Checkpoints : public testing::InFolder {
 protected:
  [[nodiscard]] EvolveOptions saved_run(std::uint64_t generations) const {
    return {.scale = {.population = 6, .generations = generations},
            .islands = 2,
            .migration_interval = 2,
            .keep_going = true,
            .resources = {Backend::cpu},
            .checkpoint = folder / "run"};
  }

  /// The log from generation `first` on, and the result, of the run made in one go.
  static std::string uninterrupted(const auto& n, EvolveOptions options, std::uint64_t first) {
    options.checkpoint.clear();
    std::string text = history(n, options);
    while (first-- > 0) text.erase(0, text.find('\n') + 1);
    return text;
  }

  template <class... Parts>
  void expect_refused(const std::string& bytes, const EvolveOptions& options,
                      Parts... parts) const {
    save("run", bytes);
    EXPECT_THAT([&] { return evolve(20, options); }, throws_saying<InputError>(parts...));
    EXPECT_EQ(contents("run"), bytes);
  }
};

TEST_F(Checkpoints, ARunGoesOnFromAnyGenerationWithAnyOperators) {
  std::uint64_t pause = 0;
  for (const Operators& operators : testing::every_operator()) {
    const int n = pause % 4 == 0 ? 300 : 21;
    EvolveOptions options = saved_run(++pause % 7);
    options.operators = operators;
    std::filesystem::remove(options.checkpoint);
    EXPECT_EQ(evolve(n, options).saved_generation, pause % 7);
    options.scale.generations = 6;
    EXPECT_EQ(history(n, options), uninterrupted(n, options, (pause % 7) + 1));
  }
}

TEST_F(Checkpoints, StopsAtAnyMomentLoseNothingOfTheRun) {
  EvolveOptions options = saved_run(12);
  options.scale.population = 70'000;  // More than one piece of the file.
  const std::string expected = uninterrupted(32, options, 13);
  int stops = 0;
  options.time_limit_seconds = 1e-4;
  for (; evolve(32, options).generation < 12; ++stops)
    options.time_limit_seconds = options.time_limit_seconds.value_or(0) * 1.25;
  EXPECT_GT(stops, 3);
  options.time_limit_seconds.reset();
  EXPECT_EQ(history(32, options), expected);
}

TEST_F(Checkpoints, AreSavedDuringARun) {
  EvolveOptions options = saved_run(10'000'000);
  options.checkpoint_interval_seconds = 0;
  options.on_generation = [&](const Generation& generation) {
    if (generation.number > 0 && contents("run").find("\"generation\":0,") == std::string::npos)
      throw std::logic_error("crash");
  };
  EXPECT_THROW(static_cast<void>(evolve(20, options)), std::logic_error);
  std::stop_source stop;
  options.control.stop = stop.get_token();
  options.on_generation = [&](const Generation&) { stop.request_stop(); };
  EXPECT_GT(evolve(20, options).resumed_generation, 0U);
}

TEST_F(Checkpoints, AFailedSaveDoesNotEndTheRun) {
  EvolveOptions options = saved_run(3);
  std::string notes;
  options.control.on_note = [&](std::string_view note) { notes += note; };
  options.on_generation = [&](const Generation& generation) {
    if (generation.number == 1) save("run", "precious");
  };
  const EvolveResult result = evolve(20, options);
  EXPECT_EQ(result.generation, 3U);
  EXPECT_EQ(result.saved_generation, 0U);
  EXPECT_THAT(notes, ::testing::HasSubstr("generation 3 was not saved"));
  EXPECT_EQ(contents("run"), "precious");
}

TEST_F(Checkpoints, OneThatAnotherRunSavesMeanwhileIsLeftAlone) {
  static_cast<void>(evolve(21, saved_run(3)));
  const std::string other = contents("run");
  std::filesystem::remove(folder / "run");
  EvolveOptions options = saved_run(3);
  options.on_generation = [&](const Generation& generation) {
    if (generation.number > 0) save("run", other);
  };
  EXPECT_EQ(evolve(20, options).saved_generation, 0U);
  EXPECT_EQ(contents("run"), other);
}

TEST_F(Checkpoints, KeepTheirLinkAndTheirPermissions) {
  constexpr auto kPrivate =
      std::filesystem::perms::owner_read | std::filesystem::perms::owner_write;
  std::filesystem::create_symlink("elsewhere", folder / "run");
  static_cast<void>(evolve(20, saved_run(1)));
  std::filesystem::permissions(folder / "elsewhere", kPrivate);
  EXPECT_EQ(evolve(20, saved_run(2)).resumed_generation, 1U);
  EXPECT_TRUE(std::filesystem::is_symlink(folder / "run"));
  EXPECT_EQ(std::filesystem::status(folder / "elsewhere").permissions(), kPrivate);
}

TEST_F(Checkpoints, AnyDamageIsRefused) {
  static_cast<void>(evolve(20, saved_run(3)));
  const std::string whole = contents("run");
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string flipped = whole;
    flipped[at] = static_cast<char>(flipped[at] ^ (1 << (at % 8)));
    expect_refused(flipped, saved_run(9), "checkpoint");
    if (at > 0) expect_refused(whole.substr(0, at), saved_run(9), "checkpoint");
  }
  expect_refused(whole + '\n', saved_run(9), "past its end");

  std::string forged = whole.substr(0, whole.size() - 4);
  forged[forged.size() - 32] = 99;
  const std::uint32_t sum = checksum(0, forged);
  expect_refused(forged.append(reinterpret_cast<const char*>(&sum), 4), saved_run(9),
                 "not a permutation");
  expect_refused(with_checksum(0, R"(nqueens-checkpoint {"version":3})") + '\n', saved_run(9),
                 "later release");
}

TEST_F(Checkpoints, OneOfAnotherRunIsRefusedNamingTheSetting) {
  static_cast<void>(evolve(20, saved_run(3)));
  const std::string stored = contents("run");
  using Change = void (*)(EvolveOptions&);
  for (const auto& [words, change] : std::vector<std::pair<const char*, Change>>{
           {"seed is 42, not 1", [](EvolveOptions& run) { run.seed = 1; }},
           {"population", [](EvolveOptions& run) { run.scale.population = 7; }},
           {"offspring", [](EvolveOptions& run) { run.scale.offspring = 7; }},
           {"tournament", [](EvolveOptions& run) { run.scale.tournament = 2; }},
           {"local_search", [](EvolveOptions& run) { run.scale.local_search = 2; }},
           {"selection", [](EvolveOptions& run) { run.operators.selection = Selection::rank; }},
           {"crossover is", [](EvolveOptions& run) { run.operators.crossover = Crossover::cycle; }},
           {"crossover_p", [](EvolveOptions& run) { run.operators.crossover_probability = 0.3; }},
           {"mutation is", [](EvolveOptions& run) { run.operators.mutation = Mutation::scramble; }},
           {"mutation_p", [](EvolveOptions& run) { run.operators.mutation_probability = 0.3; }},
           {"elitism", [](EvolveOptions& run) { run.operators.elitism = false; }},
           {"elites", [](EvolveOptions& run) { run.operators.elites = 1; }},
           {"islands", [](EvolveOptions& run) { run.islands = 3; }},
           {"migration", [](EvolveOptions& run) { run.migration_interval = 3; }},
           {"keep_going", [](EvolveOptions& run) { run.keep_going = false; }},
           {"restart_after", [](EvolveOptions& run) { run.restart_after = 5; }},
           {"clones", [](EvolveOptions& run) { run.clones = false; }},
           {"solutions", [](EvolveOptions& run) { run.solutions = 1; }},
           {"budget of 20", [](EvolveOptions& run) { run.scale.max_evaluations = 20; }},
           {"another start", [](EvolveOptions& run) { run.start = evolve(20).best; }},
           {"at generation 3", [](EvolveOptions& run) { run.scale.generations = 2; }}}) {
    EvolveOptions options = saved_run(9);
    change(options);
    expect_refused(stored, options, words);
  }
  EXPECT_THAT([&] { return evolve(21, saved_run(9)); },
              throws_saying<InputError>("n is 20, not 21"));
}

EvolveOptions exploring(EvolveOptions options) {
  options.scale.local_search = 30;
  options.restart_after = 2;
  options.solutions = 99;
  return options;
}

Board puzzle() { return {9, 9, {}, {{2, 4}}, {{0, 0}, {8, 1}}}; }

TEST_F(Checkpoints, KeepTheBoardTheSolutionsAndWhenEachIslandRestarts) {
  for (std::uint64_t generations = 0; generations <= 20; ++generations)
    static_cast<void>(evolve(puzzle(), exploring(saved_run(generations))));
  const std::string in_steps = contents("run");
  std::filesystem::remove(folder / "run");
  EXPECT_GT(evolve(puzzle(), exploring(saved_run(20))).solutions.size(), 5U * 9);
  EXPECT_EQ(contents("run"), in_steps);
  EXPECT_EQ(read_checkpoint(folder / "run").board, checked(puzzle()));
  EXPECT_THAT([&] { return evolve(9, exploring(saved_run(20))); },
              throws_saying<InputError>("other fixed queens"));
}

// Every later version must resume these files.
TEST_F(Checkpoints, OpenInTheStoredFormats) {
  save("run", read_file(NQUEENS_TEST_DATA "/evolve-v1.checkpoint", 1 << 20));
  EXPECT_EQ(read_checkpoint(folder / "run").options.islands, 2U);
  EXPECT_EQ(history(20, saved_run(9)), uninterrupted(20, saved_run(9), 4));
  save("run", read_file(NQUEENS_TEST_DATA "/evolve-v2.checkpoint", 1 << 20));
  EXPECT_EQ(history(puzzle(), exploring(saved_run(20))),
            uninterrupted(puzzle(), exploring(saved_run(20)), 11));
}

}  // namespace
}  // namespace nqueens
