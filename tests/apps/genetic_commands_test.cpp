// evolve, sweep and plot as a user runs them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <string>

#include "tests/helpers/folder.hpp"
#include "tests/helpers/program.hpp"

namespace nqueens::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;
using GeneticProgram = InFolder;

TEST_F(GeneticProgram, EvolvePrintsItsResultAsTextOrJson) {
  const Outcome outcome = shell("nqueens evolve 4 --seed 5 --one-based");
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(outcome.out,
              AllOf(ContainsRegex("generation: +0\n"), ContainsRegex("mean fitness: +0\\.[0-9]+\n"),
                    ContainsRegex("best fitness: +1\n"), ContainsRegex("seed: +5\n"),
                    ContainsRegex("best board: +(2 4 1 3|3 1 4 2)\n")));
  json result = json::parse(shell("nqueens evolve 1 --json").out);
  EXPECT_EQ(result.erase("seconds"), 1U);
  EXPECT_EQ(
      result,
      json::parse(
          R"({"solved": true, "generation": 0, "best": [0], "best_conflicts": 0, "best_fitness": 1,
                                    "mean_fitness": 1, "evaluations": 100, "trials": 0, "seed": 42, "backend": "cpu"})"));
}

TEST_F(GeneticProgram, ExitCodesTellNoSolutionFromGivingUp) {
  for (const char* command : {"nqueens evolve 2", "nqueens evolve 3 --json", "nqueens sweep 3"}) {
    const Outcome outcome = shell(here(command));
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.err, HasSubstr("has no solution"));
  }
  EXPECT_EQ(shell("nqueens evolve 100 --generations 2").exit_code, 3);
  EXPECT_EQ(shell("nqueens evolve 1e4 --generations 1e9 --time-limit 0.2s --backend cpu").exit_code,
            3);
  EXPECT_EQ(shell("nqueens evolve 8 --generations 50 --keep-going").exit_code, 0);
}

TEST_F(GeneticProgram, BadInputIsNamedAndHarmsNoFile) {
  save("run.csv", "precious");
  expect_failure(here("nqueens evolve --log run.csv --tournament 101"), 2, {"tournament", "101"});
  EXPECT_EQ(contents("run.csv"), "precious");
  expect_failure("nqueens evolve --mutation-probability 1.5", 2,
                 {"--mutation-probability", "'1.5'", "0 to 1"});
  expect_failure("nqueens evolve --crossover multi --cuts 8", 2, {"cuts", "1 to 7"});
  expect_failure("nqueens evolve --population -5", 2, {"--population", "'-5'"});
  expect_failure("nqueens evolve 32 --population 1e13 --backend cpu", 4,
                 {"needs", "TB", "largest that would fit"});
  expect_failure(here("nqueens evolve --config missing.toml"), 2, {"missing.toml", "No such file"});
  expect_failure("printf 'seed = 1\\npopulaton = 9' | nqueens evolve --config -", 2,
                 {"line 2", "'populaton'", "population"});
  expect_failure("printf 'seed = 1\\nrandom_seed = 9' | nqueens evolve --config -", 2,
                 {"line 2", "already set"});
  expect_failure(here("nqueens sweep --mutation swap,flip"), 2, {"'flip'"});
  save("run.ini", "seed = 1");
  expect_failure(here("nqueens evolve --config run.ini --log ./run.ini"), 2, {"--log"});
  expect_failure(here("nqueens plot run.csv"), 2, {"neither"});
  expect_failure(here("nqueens evolve --log no/such/folder.csv"), 4, {"cannot write"});
}

TEST_F(GeneticProgram, AConfigFileIsTheSameAsFlagsWhichOverrideIt) {
  save("run.toml",
       "[ga]\nn_queens = 20\npopulation_size = 50\nparent_selection_count = 3\nga_pipeline_rounds "
       "= 9\n"
       "mutation_type = \"Bitwise\"\nmutation_probability = 0,25\ncrossover_probability = "
       "0.9\nrandom_seed = 1\n"
       "crossover = 'multi'\ncuts = 2\nelitism = false\nlocal-search = 1\n");
  const std::string flags =
      "nqueens evolve 20 --population 50 --tournament 3 --generations 9 --mutation bitwise "
      "--mutation-probability 0.25 "
      "--crossover-probability 0.9 --crossover multi --cuts 2 --local-search 1 ";
  const std::string expected = shell(flags + "--seed 1 --no-elitism").out;
  EXPECT_THAT(expected, HasSubstr("best board"));
  EXPECT_EQ(shell(here("nqueens evolve --config run.toml")).out, expected);
  const std::string overridden = shell(flags + "--seed 2").out;
  EXPECT_THAT(overridden, HasSubstr("best board"));
  EXPECT_EQ(shell(here("nqueens evolve --config run.toml --seed 2 --elitism")).out, overridden);
  EXPECT_THAT(shell(flags + "--seed 1").out, AllOf(HasSubstr("best board"), Not(expected)));
}

TEST_F(GeneticProgram, ALogHasARowForEachGenerationAndIsDrawn) {
  EXPECT_EQ(shell(here("nqueens evolve 50 --generations 4 --log run.csv; nqueens plot run.csv"))
                .exit_code,
            0);
  EXPECT_THAT(contents("run.csv"), ContainsRegex("^generation,best_fitness,mean_fitness,worst_"
                                                 "fitness,diversity,[^\n]*\n([0-4],[^\n]*\n){5}$"));
  EXPECT_THAT(contents("plots/evolution.svg"), AllOf(HasSubstr("Diversity"), HasSubstr("worst")));
}

TEST_F(GeneticProgram, ASweepWritesItsCsvPlotsAndTableUnderAnyName) {
  const std::string name = "it's `touch x`; \"$(touch x)\"\n!touch x";
  save("name", name);
  const Outcome outcome = shell(here("nqueens sweep --replicates 1 --out \"$(cat name)\""));
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, AllOf(ContainsRegex("[0-9]+/120 +[0-9]+% \\([0-9]+-[0-9]+\\)"),
                                 HasSubstr("Best settings")));
  EXPECT_THAT(contents(name + "/ga_experiment_results.csv"),
              StartsWith("mutation_prob,mutationType,crossover_prob,mode,cuts,elitism,final_best_"
                         "fitness,generations,solved,n,seed,evaluations,"));
  for (const char* picture : {"speed_by_mutation_mode", "elitism_effect", "distribution_by_mode",
                              "multi_cut_performance"}) {
    const std::string stem = name + "/plots/" + picture;
    EXPECT_THAT(contents(stem + ".png"), StartsWith("\x89PNG"));
    EXPECT_THAT(contents(stem + ".pdf"), StartsWith("%PDF"));
    EXPECT_THAT(contents(stem + ".svg"), HasSubstr("N=8, 120 runs"));
    EXPECT_THAT(contents(stem + ".gp"), Not(HasSubstr("touch")));
  }
}

TEST_F(GeneticProgram, ASweepOfOneCellThatNeverSucceedsIsStillDrawn) {
  const Outcome outcome =
      shell(here("nqueens sweep 99 --generations 0 --replicates 1 --mutation swap --crossover pmx "
                 "--mutation-probability 0 --crossover-probability 1 --elitism off --json"));
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_TRUE(json::parse(outcome.out).at("overall").at("median_generations").is_null());
  EXPECT_THAT(contents("sweep/plots/elitism_effect.svg"), HasSubstr("unsolved"));
  EXPECT_FALSE(std::filesystem::exists(folder / "sweep/plots/multi_cut_performance.gp"));
}

TEST_F(GeneticProgram, ASweepReadsListsAndDecimalCommas) {
  const auto probabilities = [&](const std::string& config, const std::string& flags = "") {
    save("grid.toml", config);
    return shell(
               here("rm -rf sweep; nqueens sweep --config grid.toml --replicates 1 --no-plots " +
                    flags +
                    " >/dev/null && tail -n +2 sweep/*results.csv | cut -d, -f1 | uniq | paste -s"))
        .out;
  };
  EXPECT_EQ(probabilities("mutation_probability = 0,1"), "0.1\n");
  EXPECT_EQ(probabilities("mutation_probability = 0,2; 0,5 ; two of them"), "0.2\t0.5\n");
  EXPECT_EQ(probabilities("mutation_probability = [\n  0.1, # low\n  1,\n]\nmutation = [\"swap\"]"),
            "0.1\t1.0\n");
  EXPECT_EQ(probabilities("", "--mutation-probability 0,1"), "0.0\t1.0\n");
  EXPECT_EQ(probabilities("", "--mutation-probability 0,5"), "0.5\n");
}

TEST_F(GeneticProgram, ASweepsAxesTakeSpacesAndItsOlderFormsKeepTheirMeaning) {
  const auto sizes_and_populations = [&](const std::string& flags) {
    return shell(here("rm -rf sweep; nqueens sweep " + flags +
                      " --generations 0 --replicates 1 --no-plots >/dev/null && "
                      "tail -n +2 sweep/*results.csv | cut -d, -f10,14 | sort -u | paste -s"))
        .out;
  };
  EXPECT_EQ(sizes_and_populations("5 6 --population 10 20"), "5,10\t5,20\t6,10\t6,20\n");
  EXPECT_EQ(sizes_and_populations("5,6 --population 10, 20"), "5,10\t5,20\t6,10\t6,20\n");
  EXPECT_EQ(sizes_and_populations("--population 10 20 30"), "8,10\t8,20\t8,30\n");
  EXPECT_EQ(sizes_and_populations("--crossover pmx order"), "8,100\n");
  save("grid.toml", "n_queens = [5, 6]\npopulation = 10 20");
  EXPECT_EQ(sizes_and_populations("--config grid.toml"), "5,10\t5,20\t6,10\t6,20\n");
  EXPECT_EQ(sizes_and_populations("--population 10 20"), "20,10\n");
  EXPECT_EQ(sizes_and_populations("--crossover pmx 20"), "20,100\n");
  EXPECT_EQ(sizes_and_populations("--population 1,000 --cuts [1,2]"), "8,1000\n");
  EXPECT_THAT(shell(here("nqueens sweep --population 10 9 --out b --no-plots")).err,
              HasSubstr("9 is taken as N"));
  expect_failure(here("nqueens sweep --population ''"), 2, {"--population"});
}

TEST_F(GeneticProgram, ASweepSaysWhichSettingsDiffer) {
  const std::string sweep =
      "nqueens sweep 16 --crossover pmx --crossover-probability 1 --mutation swap "
      "--mutation-probability 0 0.9 --elites 2 --replicates 20 --no-plots";
  EXPECT_THAT(shell(here(sweep)).out,
              AllOf(ContainsRegex("\npm=0.9 +20/20 "), HasSubstr("p < 0.05: 1 of 1")));
  EXPECT_THAT(contents("sweep/ga_comparisons.csv"), HasSubstr("\n16,\"pm=0.9\",\"pm=0\","));
  // From SciPy, on the evaluations in this sweep's CSV.
  const json pair = json::parse(shell(here(sweep + " --json")).out).at("comparisons").at(0);
  EXPECT_EQ(pair.at("effect_size"), 0.8);
  EXPECT_NEAR(pair.at("p_value").get<double>(), 0.0008353862805324958, 1e-15);
  save("sweep/ga_comparisons.csv", "precious");
  expect_failure(here(sweep), 2, {"ga_comparisons.csv"});
  EXPECT_EQ(contents("sweep/ga_comparisons.csv"), "precious");
}

TEST_F(GeneticProgram, AKilledRunResumesToTheSameResultAndLog) {
  const std::string evolve =
      "nqueens evolve 64 --population 3000 --generations 400 --keep-going --backend cpu ";
  const std::string saved = evolve + "--checkpoint run --checkpoint-interval 0.01 --log a.csv";
  const Outcome outcome =
      shell(here("{ " + saved +
                 " & until grep -qs ^99, a.csv || ! kill -0 $!; do sleep 0.01; done; "
                 "kill -KILL $!; wait; } >/dev/null; " +
                 saved));
  EXPECT_THAT(outcome.err, HasSubstr("resuming from generation"));
  EXPECT_EQ(outcome.out, shell(here(evolve + "--log b.csv")).out);
  EXPECT_EQ(contents("a.csv"), contents("b.csv"));
  expect_failure(here(evolve + "--checkpoint b.csv"), 2, {"not a checkpoint"});
  expect_failure(here(evolve + "--checkpoint new --log ./new"), 2, {"new"});
  expect_failure(here("ln -s new link; " + evolve + "--checkpoint link --log new"), 2,
                 {"one file"});
  expect_failure(here(evolve + "--checkpoint no/such/folder --log a.csv"), 4, {"cannot write"});
  EXPECT_EQ(contents("a.csv"), contents("b.csv"));
}

TEST_F(GeneticProgram, AResumedRunBacksUpALogThatIsNotItsOwn) {
  const std::string evolve = "nqueens evolve 32 --keep-going --generations ";
  const Outcome outcome = shell(here(": >run; " + evolve + "3 --checkpoint run; " + evolve +
                                     "3 --seed 1 --log a.csv; cp a.csv other.csv; " + evolve +
                                     "5 --checkpoint run --log a.csv"));
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("an empty file"), HasSubstr("a.csv.1.bak")));
  EXPECT_EQ(contents("a.csv.1.bak"), contents("other.csv"));
  EXPECT_THAT(contents("a.csv"), HasSubstr("distinct_boards\n4,"));
}

TEST_F(GeneticProgram, PlotCountsARowOnceAndSaysWhenItPoolsExperiments) {
  const Outcome outcome =
      shell(here("for p in 8 9; do nqueens sweep 8 --population $p --generations 50 --replicates 1 "
                 "--no-plots -q --out $p; done; "
                 "cat 8/*results.csv 8/*results.csv 9/*results.csv | nqueens plot -"));
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("repeat others: 120"), HasSubstr("different experiments: N=8")));
  EXPECT_THAT(contents("plots/elitism_effect.svg"), HasSubstr("240 runs"));
}

TEST_F(GeneticProgram, ASettingHasOneColourAndSizesAreNotPooled) {
  ASSERT_EQ(shell(here("nqueens sweep 10 14 --generations 20 --replicates 2 --log")).exit_code, 0);
  EXPECT_THAT(contents("sweep/plots/distribution_by_mode.svg"),
              AllOf(HasSubstr("N=10"), HasSubstr("N=14")));
  const std::string pens =
      "cd sweep/plots; cat solved_by_evaluations.gp convergence.gp scaling.gp | "
      "sed -n 's/.* with \\(lines\\|points\\) lc rgb .\\(#[0-9A-F]*\\).* title /\\2/p' | tr -d ', "
      "\\\\' | sort -u | wc -l";
  EXPECT_EQ(shell(here(pens)).out, "6\n");
  const std::string plot = "nqueens plot sweep/*results.csv --settings ";
  ASSERT_EQ(shell(here(plot +
                       "'pmx, swap, pm=0.5, pc=1, elitism' 'Multi-2,bitwise,pm=1,pc=1,no elitism'"))
                .exit_code,
            0);
  EXPECT_EQ(shell(here(pens)).out, "2\n");
  expect_failure(here(plot + "order"), 2, {"'order'", "cutfill"});
}

TEST_F(GeneticProgram, EvolveTakesABoardAStartAndCollectsSolutions) {
  save("board", "letting n = 8\nletting init = [[0, 4]]\n");
  EXPECT_EQ(shell(here("nqueens evolve --board board --solutions 18 --format list | sort")).out,
            shell(here("nqueens list --board board")).out);
  const json found = json::parse(shell("nqueens evolve 6 --solutions 4 --json").out);
  EXPECT_EQ(found.at("solutions").size(), 4U);
  EXPECT_THAT(shell("nqueens evolve 6 --solutions 5").err, HasSubstr("only 4 of 5"));
  EXPECT_EQ(shell("nqueens solve 50 --one-based | nqueens evolve --start - --format list").out,
            shell("nqueens solve 50").out);
  expect_failure("printf '1 3 0 2\\n0 0 1 2\\n' | nqueens evolve --start -", 2,
                 {"placement 2", "permutations"});
  expect_failure(here("nqueens evolve 9 --board board"), 2, {"8x8", "N=9"});
  expect_failure("nqueens evolve 32 --solutions 1e9", 2, {"solutions", "7812500"});
}

TEST_F(GeneticProgram, ACheckpointGivesItsOwnSettings) {
  const std::string evolve =
      "nqueens evolve 300 --population 30 --elites 2 --mutation scramble --seed 3 --islands 2 "
      "--generations ";
  static_cast<void>(shell(here(evolve + "4 --checkpoint run")));
  EXPECT_EQ(shell(here("nqueens evolve --checkpoint run")).out, shell(evolve + "4").out);
  EXPECT_EQ(shell(here("echo 'checkpoint = run' | nqueens evolve --config - --generations 9")).out,
            shell(evolve + "9").out);
  expect_failure(here("nqueens evolve --checkpoint run --seed 4"), 2, {"seed is 3, not 4"});
  EXPECT_THAT(shell(here("nqueens status run")).out,
              AllOf(HasSubstr("N=300"), ContainsRegex("Generation: +9\n"),
                    HasSubstr("mutation = scramble")));
  EXPECT_EQ(json::parse(shell(here("nqueens status run --json")).out).at("settings").at("elites"),
            2);
}

TEST_F(GeneticProgram, ALogOfVersion1GoesOnWithTheNewColumns) {
  const std::string evolve =
      "nqueens evolve 32 --keep-going --checkpoint run --log a.csv --generations ";
  static_cast<void>(shell(here(evolve + "1; cut -d, -f1-7 a.csv >b; mv b a.csv; " + evolve + "2")));
  EXPECT_THAT(contents("a.csv"),
              ContainsRegex("distinct_boards\n0,[^\n]*,,\n1,[^\n]*,,\n2,[^\n]*[0-9]\n$"));
  EXPECT_EQ(
      shell(here("nqueens plot a.csv && nqueens plot " NQUEENS_TEST_DATA "/log-v2.csv --out ."))
          .exit_code,
      0);
  EXPECT_THAT(contents("plots/evolution.svg"), HasSubstr("Entropy"));
}

TEST_F(GeneticProgram, WithoutGnuplotTheScriptsAreStillWritten) {
  const Outcome outcome =
      shell(here("program=$(command -v nqueens); PATH=/nowhere $program sweep --replicates 1"));
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(outcome.err, HasSubstr("gnuplot-nox"));
  EXPECT_THAT(contents("sweep/plots/elitism_effect.gp"), HasSubstr("plot "));
}

TEST_F(GeneticProgram, AKilledSweepContinuesToTheSameFile) {
  const std::string sweep =
      "nqueens sweep 24 --replicates 2 --generations 150 --no-plots --backend cpu --json --out ";
  const Outcome outcome =
      shell(here("{ " + sweep +
                 "a & until grep -qs True,24 a/*results.csv || ! kill -0 $!; do sleep 0.01; done; "
                 "kill -KILL $!; wait; } >/dev/null; " +
                 sweep + "b >/dev/null; " + sweep + "a"));
  EXPECT_GT(json::parse(outcome.out).at("runs_resumed"), 0);
  EXPECT_EQ(contents("a/ga_experiment_results.csv"), contents("b/ga_experiment_results.csv"));
}

}  // namespace
}  // namespace nqueens::testing
