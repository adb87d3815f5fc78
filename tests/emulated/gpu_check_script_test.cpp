// Tests scripts/gpu-check, with stand-ins for the build, the program and NVIDIA's tools.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "tests/helpers/folder.hpp"
#include "tests/helpers/program.hpp"

namespace nqueens::testing {
namespace {

namespace fs = std::filesystem;

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

class GpuCheckScript : public InFolder {
 protected:
  void SetUp() override {
    make_directory(folder / "bin");
    make_directory(folder / "build/tests");
    stand_in("bin/cmake", R"(echo cmake "$@")");
    stand_in("bin/ninja", "");
    stand_in("bin/nvcc", "");
    stand_in("bin/nvidia-smi", "echo 8.9");
    stand_in("bin/ncu", "echo counters; echo data >out/profile.ncu-rep");
    stand_in("bin/compute-sanitizer", R"(until [[ $1 == */nqueens ]]; do shift; done; "$@")");
    stand_in("build/tests/nqueens-gpu-tests", "echo '[  PASSED  ] 3 tests.'");
    stand_in("build/nqueens", R"(case "$1 $2" in
      'count 20') echo '{"count":"39029188884"}' ;;
      'count 22') echo '{"count":"2691008701644"}' ;;
      'count 24') echo '{"count":"227514171973736"}' ;;
      bench*) mkdir "$5" && touch "$5"/{1..20}.svg ;;
    esac)");
  }

  void stand_in(const std::string& path, const std::string& script) const {
    save(path, "#!/usr/bin/env bash\n" + script + '\n');
    fs::permissions(folder / path, fs::perms::owner_all);
  }

  [[nodiscard]] std::string command(const std::string& arguments) const {
    return here("PATH=$PWD/bin:$PATH '" NQUEENS_SOURCE
                "/scripts/gpu-check' --build build --out out " +
                arguments);
  }

  /// Runs the script, checks its exit code, and returns its summary.
  [[nodiscard]] std::string run(const std::string& arguments, int exit_code) const {
    const Outcome outcome = shell(command(arguments));
    EXPECT_EQ(outcome.exit_code, exit_code) << outcome.out << outcome.err;
    return outcome.out.substr(outcome.out.find("== Summary"));
  }
};

TEST_F(GpuCheckScript, TimesFirstAndLeavesAFewFiles) {
  EXPECT_THAT(
      run("", 0),
      AllOf(ContainsRegex("build: passed in [0-9]+ s\ncolour-20: passed.*colour-24: passed.*"
                          "estimate-28: passed.*profile: passed.*initcheck: passed"),
            Not(HasSubstr("\nbench"))));
  EXPECT_THAT(run("bench", 0), AllOf(HasSubstr("\nbench: passed"), Not(HasSubstr("colour"))));
  std::vector<std::string> files;
  for (const auto& file : fs::recursive_directory_iterator(folder / "out")) {
    files.push_back(file.path().filename());
  }
  EXPECT_THAT(files, UnorderedElementsAre("report.txt", "timings.jsonl", "profile.ncu-rep",
                                          "profile.txt", "quick-bench.tar.gz", "bench.tar.gz"));
  EXPECT_THAT(contents("out/report.txt"),
              AllOf(HasSubstr("-G Ninja"), HasSubstr("ARCHITECTURES=89"), HasSubstr("== colour-20"),
                    HasSubstr("== bench")));
}

TEST_F(GpuCheckScript, PrintsTheModelsTimeBesideEachMeasuredOne) {
  stand_in("bin/nvidia-smi", "echo NVIDIA GeForce RTX 5090");
  stand_in("build/nqueens", R"(case $1 in
    count) echo '{"count":"227514171973736","seconds":20,"units_done":5,"units_total":10}' ;;
    estimate) echo '{"seconds":3e4,"seconds_low":1}' ;;
    bench) mkdir "$5" && printf '%s\n' 'count-colour,24,GPU 0,9,9,9,3,1' 'list,8,one thread,1,1,1,3,1' \
             'fitness-pairs,16,GPU 0,0.5,1,1,3,2' >"$5/bench.csv" ;;
  esac)");
  const std::string model = "modelled for rtx5090 [0-9.e+]+ s; ratio [0-9.]+\n";
  EXPECT_THAT(
      run("colour-24 estimate-28 quick-bench", 0),
      AllOf(ContainsRegex("count-colour 24: from a sample 40 s; " + model),
            ContainsRegex("count-colour 28: from a sample 3e.04 s; " + model),
            ContainsRegex("count-colour 24: measured 9 s; " + model),
            HasSubstr("fitness-pairs 16: measured 0.5 s; not modelled"), Not(HasSubstr("list 8"))));
}

TEST_F(GpuCheckScript, OnlyAFailedBuildEndsTheRun) {
  stand_in("build/nqueens", R"([[ $1 != selftest ]] && echo '{"count":"7"}')");
  stand_in("build/tests/nqueens-gpu-tests", "echo '[  PASSED  ] 1 test.'; echo '[  SKIPPED ] 2'");
  EXPECT_THAT(run("colour-20 selftest tests memcheck", 1),
              AllOf(HasSubstr("colour-20: FAILED"), HasSubstr("published count is 39029188884"),
                    HasSubstr("selftest: FAILED"), HasSubstr("tests: FAILED"),
                    HasSubstr("memcheck: passed")));
  stand_in("bin/cmake", "exit 1");
  const Outcome outcome = shell(command(""));
  EXPECT_EQ(outcome.exit_code, 4);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("build: FAILED"), Not(HasSubstr("== colour"))));
}

TEST_F(GpuCheckScript, ARefusedOrAbsentCardFailsItsSteps) {
  stand_in("build/nqueens", R"(NQUEENS_EMULATED_FAULT=no-code nqueens-emulated "$@")");
  EXPECT_THAT(run("devices racecheck", 1),
              AllOf(HasSubstr("devices: FAILED"), HasSubstr("racecheck: FAILED")));
  EXPECT_EQ(shell(here("build/nqueens devices")).exit_code, 0);
  EXPECT_EQ(shell(here("build/nqueens devices --require-gpu")).exit_code, 4);
  EXPECT_EQ(shell("NQUEENS_EMULATED_DEVICES=0 nqueens-emulated devices --require-gpu").exit_code,
            4);
  stand_in("build/nqueens", R"(nqueens-emulated "$@")");
  EXPECT_THAT(run("devices", 0), HasSubstr("devices: passed"));
}

TEST_F(GpuCheckScript, AToolThatRefusesTheCardIsSkippedButOneThatFindsAFaultFails) {
  stand_in("bin/ncu",
           "echo '==ERROR== Failed to initialize the profiler: LibraryNotLoaded'; exit 1");
  stand_in("bin/compute-sanitizer", "echo '========= Error: Device not supported.'; exit 1");
  EXPECT_THAT(run("profile memcheck", 0),
              AllOf(HasSubstr("profile: SKIPPED"), HasSubstr("ncu refuses this card"),
                    HasSubstr("memcheck: SKIPPED"), HasSubstr("sanitizer refuses this card")));
  stand_in("bin/ncu", "echo '==WARNING== No kernels were profiled.'");
  stand_in("bin/compute-sanitizer", "echo '========= ERROR SUMMARY: 1 error'; exit 1");
  EXPECT_THAT(run("profile memcheck", 1),
              AllOf(HasSubstr("profile: FAILED"), HasSubstr("memcheck: FAILED")));
}

TEST_F(GpuCheckScript, AStepThatHangsLeavesTheNextItsShare) {
  stand_in("build/nqueens", R"(trap 'echo {stopped}' TERM; [[ $1 == count ]] || exit 0
    while true; do sleep 1; done)");
  EXPECT_THAT(run("--time-limit 24 colour-20 selftest", 1),
              AllOf(HasSubstr("colour-20: TIMED OUT"), HasSubstr("{stopped}"),
                    HasSubstr("selftest: passed")));
}

TEST_F(GpuCheckScript, TakesAPathForTheReport) {
  EXPECT_THAT(run("mine.txt devices", 0), HasSubstr("devices: passed"));
  EXPECT_THAT(contents("mine.txt"), HasSubstr("devices: passed"));
}

TEST_F(GpuCheckScript, BadUsageIsRefused) {
  expect_failure(command("colour-21"), 2, {"'colour-21'", "colour-24"});
  expect_failure(command("--time-limit 5m"), 2, {"'5m'"});
  expect_failure(command("--out"), 2, {"needs a value"});
}

}  // namespace
}  // namespace nqueens::testing
