// The bench's reports. The times are made up, so that the GPU columns are tested without a GPU.
#include "host/diagnose/bench/reports.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "host/diagnose/bench/analysis.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/folder.hpp"
#include "tests/helpers/program.hpp"

namespace nqueens::benchmarking {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using testing::throws_saying;

Timing timing_of(double seconds, bool on_gpu = false) {
  Timing timing{seconds, 0.9 * seconds, 1.1 * seconds, 5, 1, 1000};
  if (on_gpu) timing.gpu = {0.5, 0.1 * seconds, 0.8 * seconds};
  return timing;
}

BenchResult made_up_result() {
  BenchResult result{.complete = true,
                     .build = {"9.9", {"sm_90"}, {"AVX2"}, "GCC 1"},
                     .cpu = {"Test CPU", 8, "AVX2"},
                     .gpus = {{{0, "Test GPU", 90, 132, 1 << 30, ""}}, ""},
                     .seconds = 3,
                     .threads = 8};
  // The GPU's win at 12 is a fluke, since it loses again at 14.
  for (const auto& [n, cpu, gpu] :
       {std::tuple{12, 0.002, 0.001}, {14, 0.002, 0.004}, {16, 0.1, 0.005}, {18, 2.0, 0.02}}) {
    const auto size = static_cast<std::uint64_t>(n);
    result.measurements.push_back({"count-backtrack", size, "one thread", timing_of(4 * cpu)});
    result.measurements.push_back({"count-backtrack", size, "all threads", timing_of(cpu)});
    result.measurements.push_back({"count-backtrack", size, "GPU 0", timing_of(gpu, true)});
  }
  result.measurements.push_back({"generations", 100, "one thread", timing_of(1)});
  result.measurements.push_back({"generations", 100, "GPU 0", {}, "does not fit in memory"});
  return result;
}

using BenchReports = testing::InFolder;

TEST_F(BenchReports, TheTableHasTimesSpreadsRatesAndSpeedUps) {
  const std::string text = table(made_up_result());
  EXPECT_THAT(text, HasSubstr("nqueens 9.9, GCC 1, CUDA for sm_90\nCPU: Test CPU, 8 threads"));
  EXPECT_THAT(text, ContainsRegex("18 +8.00 s +10% +125 +2.00 s +10% +500 +4.00x +20.0 ms +10% "
                                  "+50k +100x\n"));
  EXPECT_THAT(text, ContainsRegex("18 +GPU 0 +500 ms +2.00 ms +16.0 ms +20.0 ms\n"));
  EXPECT_THAT(text, HasSubstr("On GPU 0, faster than the CPU from N=16; with start-up, from N=18"));
  EXPECT_THAT(text, HasSubstr("does not fit in memory"));
}

TEST_F(BenchReports, AGpuThatLosesAtTheLargestSizeHasNoBreakEven) {
  BenchResult result = made_up_result();
  result.measurements[11].timing = timing_of(3, true);
  EXPECT_FALSE(break_evens(result).at(0).without_start_up);
  EXPECT_THAT(table(result), HasSubstr("faster than the CPU at no size timed.\n"));
}

/// It has all that format 2 adds.
BenchResult described_result() {
  BenchResult result = made_up_result();
  result.scaling = true;
  result.date = "2026-01-02T03:04:05Z";
  result.host = "node1";
  result.os = "Linux 6.1 x86_64";
  result.memory_bytes = 64'000'000'000;
  result.build.revision = "3f2a9c1";
  result.gpus.driver = "580.65, CUDA 13.0";
  Timing timing{4, 3, 8, 3, 0.5, 1000, {}, {8, 3, 4}, 250};
  result.measurements.push_back({"count-backtrack", 18, "4 threads", timing});
  return result;
}

TEST_F(BenchReports, TheTableGivesEfficiencyAndEnergyAndMarksSamplesAndNoise) {
  const std::string text = table(described_result());
  EXPECT_THAT(text, HasSubstr("Driver: 580.65, CUDA 13.0\nRun: 2026-01-02T03:04:05Z on node1"));
  EXPECT_THAT(text, ContainsRegex("18 +4 threads +4 +~4.00 s[?] +50% +250\n"));
  EXPECT_THAT(text, ContainsRegex("18 +all threads +8 +2.00 s +50% +-\n"));
}

TEST_F(BenchReports, Version2Opens) {
  EXPECT_EQ(json(read_bench(NQUEENS_TEST_DATA "/bench-v2.json")), json(described_result()));
}

TEST_F(BenchReports, NoPanelComparesATargetWithItselfAndSamplesAreHollow) {
  BenchResult result = described_result();
  int hollow = 0;
  for (const plotting::Figure& figure : figures(result)) {
    EXPECT_THAT(kFigureNames, ::testing::Contains(figure.name));
    for (const plotting::Panel& panel : figure.panels) {
      for (const plotting::Series& series : panel.series) {
        EXPECT_FALSE(panel.y_label.starts_with("Speed-up") && series.label == "one thread");
        hollow +=
            static_cast<int>(std::ranges::count(series.marks, true, &plotting::Mark::is_hollow));
      }
    }
  }
  EXPECT_EQ(hollow, 3);  // Its rate, its speed-up and its scaling.
  std::erase_if(result.measurements, [](const auto& row) { return row.place != "one thread"; });
  for (const plotting::Figure& figure : figures(result)) {
    for (const plotting::Panel& panel : figure.panels)
      EXPECT_THAT(panel.y_label, Not(HasSubstr("Speed-up")));
  }
}

TEST_F(BenchReports, ComparesAndDrawsSeveralFilesOrFolders) {
  BenchResult sampled = made_up_result();
  sampled.measurements = {
      {"count-backtrack", 12, "one thread", Timing{0.004, 0.001, 0.005, 3, 0.5}}};
  save_bench(made_up_result(), folder / "a");
  save("`touch b`.json", json(sampled));
  const auto outcome = testing::shell(here(
      "nqueens bench --compare a '`touch b`.json' " NQUEENS_TEST_DATA "/bench-v1.json --out c"));
  EXPECT_THAT(outcome.out, ContainsRegex("12 +8.00 ms +~4.00 ms[?] +~2.00x +8.00 ms +1.00x =\n"));
  EXPECT_THAT(outcome.out, ContainsRegex("14 +8.00 ms {25,}8.00 ms +1.00x =\n"));
  EXPECT_THAT(contents("c/plots/comparison.svg"), HasSubstr("B: `touch b`.json"));
  EXPECT_FALSE(std::filesystem::exists(folder / "c/plots/b"));
}

TEST_F(BenchReports, JsonSurvivesARoundTrip) {
  const std::string text = json(made_up_result());
  for (const std::string& form : {text, nlohmann::json::parse(text).dump(2)}) {
    for (const std::string& saved : {form, "\xEF\xBB\xBF" + form, "// mine\r\n" + form}) {
      save("b.json", saved);
      EXPECT_EQ(json(read_bench(folder / "b.json")), text);
    }
  }
}

TEST_F(BenchReports, TheFiguresOfTheLargestBoardsOpenAgain) {
  BenchResult result = made_up_result();
  Timing timing = timing_of(1e25);
  timing.items = 1e35;
  timing.jobs_a_run = 1e-25;
  result.measurements.push_back({"count-toroidal-semiqueen", 37, "one thread", timing});
  save("b.json", json(result));
  EXPECT_EQ(json(read_bench(folder / "b.json")), json(result));
}

TEST_F(BenchReports, StoredRowsOfTheJoinEngineOpenAndAreShown) {
  BenchResult result = made_up_result();
  result.measurements.push_back({"count-join", 12, "one thread", timing_of(1)});
  save("b.json", json(result));
  EXPECT_THAT(table(read_bench(folder / "b.json")), HasSubstr("Counting by join"));
  EXPECT_THAT(testing::shell(here("nqueens bench --compare b.json b.json")).out,
              HasSubstr("count-join"));
}

// Every later version must still read a file of format 1.
TEST_F(BenchReports, Version1Opens) {
  const BenchResult kept = read_bench(NQUEENS_TEST_DATA "/bench-v1.json");
  EXPECT_EQ(table(kept), table(made_up_result()));
  EXPECT_EQ(csv(kept), csv(made_up_result()));
}

TEST_F(BenchReports, AFlawedFileIsRefusedWithTheCause) {
  const auto with = [](const std::string& from, const std::string& to) {
    std::string text = json(made_up_result());
    return text.replace(text.find(from), from.size(), to);
  };
  const auto with_copies = [](const std::string& text, int copies) {
    return fmt::to_string(fmt::join(std::vector(copies, text), ""));
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "line 1"},
      {"{\n\"a\": }", "line 2"},
      {"[1]", "has no \"nqueens_bench\""},
      {std::string(100'000, '['), "nested too deeply"},
      {"[" + with_copies("0,", 100'000) + "0]", "far more in it"},
      {"{" + with_copies("\"a\":0,", 2000) + "}", "far more in it"},
      {with(R"("seconds":)", R"("seconds":null,"was":)"), R"("seconds" must be a number)"},
      {with(R"("why_no_gpu":)", R"("why_no_gpu":1,"was":)"), R"("why_no_gpu" must be text)"},
      {with("\"nqueens_bench\":2", "\"nqueens_bench\":3"), "format 3"},
      {with(R"("threads":8,"simd)", R"("threads":8e10,"simd)"),
       R"("cpu": "threads" must be a whole number)"},
      {with(R"("runs":5)", R"("runs":"5")"), R"(item 1 of "measurements": "runs" must be a num)"},
      {with("\"seconds\":0.008", "\"seconds\":0"), "\"seconds\" must be from"},
      {with(R"("place":"one)", R"("site":"one)"), "\"place\" must be text, and is missing"}};
  for (const auto& flawed : cases) {
    EXPECT_THAT([&] { return parse_json(flawed.first, "f"); },
                throws_saying<InputError>("'f'", flawed.second));
  }
}

TEST_F(BenchReports, AFileMayHaveATitleAndFences) {
  const std::string text = json(made_up_result());
  EXPECT_EQ(json(parse_json("My laptop\n```json\n" + text + "```\n", "f")), text);
}

TEST_F(BenchReports, NamesStayTextInEveryFile) {
  BenchResult result = made_up_result();
  result.cpu.name = "=1+1,\"`touch made`\"";
  save_bench(result, folder);
  EXPECT_THAT(contents("bench.csv"), HasSubstr(R"(,"'=1+1,""`touch made`""",1,)"));
  EXPECT_THAT(contents("plots/counting.svg"), HasSubstr("`touch made`"));
  EXPECT_FALSE(std::filesystem::exists(folder / "plots/made"));
  result.cpu.name = "\x1B[2J";
  EXPECT_EQ(parse_json(json(result), "f").cpu.name, "?[2J");
}

TEST_F(BenchReports, ComparesTheWorkThatBothDid) {
  BenchResult laptop = made_up_result();
  std::erase_if(laptop.measurements, [](const Measurement& row) { return row.place == "GPU 0"; });
  laptop.measurements[0].timing = timing_of(0.016);
  save("a.json", json(laptop));
  save("b.json", json(made_up_result()));
  const std::string text = testing::shell(here("nqueens bench --compare a.json b.json")).out;
  EXPECT_THAT(text, ContainsRegex("one thread +12 +16.0 ms +8.00 ms +2.00x\n"));
  EXPECT_THAT(text, ContainsRegex("one thread +14 +8.00 ms +8.00 ms +1.00x =\n"));
  EXPECT_THAT(text, ContainsRegex("fastest +18 +2.00 s +20.0 ms +100x\n"));
  const NamedBench same{"same", laptop};
  EXPECT_THAT(comparison_table({same, same}), Not(HasSubstr("fastest")));
  EXPECT_EQ(comparison_json({same, same})["mean_speed_up"], 1);
  EXPECT_THAT([&] { return comparison_table({same, {}}); }, throws_saying<InputError>("in common"));
  testing::expect_failure(here("nqueens bench --compare a.json"), 2, {"two files", "not 1"});
  testing::expect_failure(here("nqueens bench --compare a.json c.json"), 2, {"c.json"});
}

}  // namespace
}  // namespace nqueens::benchmarking
