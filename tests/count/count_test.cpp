// The public API, as a user of the library sees it.
#include <gtest/gtest.h>

#include <stdexcept>
#include <thread>

#include "nqueens/nqueens.hpp"
#include "tests/helpers/counts.hpp"

namespace nqueens {
namespace {

using testing::expect_published_count;
using testing::throws_saying;

TEST(Count, NeedsNoOptions) {
  const CountResult result = count(8);
  EXPECT_EQ(to_string(result.total), "92");
  EXPECT_EQ(result.engine, Engine::backtrack);
  EXPECT_EQ(result.backend, Backend::cpu);
  EXPECT_FALSE(result.unique.has_value());
}

TEST(Count, IsTheSameOnAnyNumberOfThreads) {
  for (const int threads : {1, 2, 3, 64}) {
    for (const int n : {1, 2, 6, 14})
      expect_published_count(n, {.resources = {.threads = threads}});
  }
  expect_published_count(17, {.resources = {Backend::cpu}});
}

TEST(Count, HasTheSameUnitsAtAnyDepthOnAnyThreads) {
  EXPECT_EQ(count(12, {.depth = 2, .resources = {.threads = 1}}).units_total,
            count(12, {.depth = 9, .resources = {.threads = 3}}).units_total);
}

TEST(Count, GivesThePublishedUniqueCounts) {
  for (int n = 1; n <= 16; ++n) {
    const CountResult result = count(n, {.unique = true});
    EXPECT_EQ(result.total, published::kAll[n]);
    EXPECT_EQ(result.unique, published::kUnique[n]);
  }
}

TEST(Count, ByTheReferenceEngine) {
  for (int n = 1; n <= 8; ++n) {
    testing::expect_published_count_at_every_depth(n, {.engine = Engine::reference});
  }
  for (int n = 9; n <= 13; ++n) expect_published_count(n, {.engine = Engine::reference});
  EXPECT_EQ(count(4, {.engine = Engine::reference}).engine, Engine::reference);
}

// Takes minutes. Run it with --gtest_also_run_disabled_tests.
TEST(Count, DISABLED_ByTheReferenceEngineUpTo16) {
  for (int n = 14; n <= 16; ++n) expect_published_count(n, {.engine = Engine::reference});
}

TEST(Count, RefusesBadInputNamingTheValueAndTheRange) {
  const auto counting = [](int n, const CountOptions& options = {}) {
    return [=] { return count(n, options); };
  };
  EXPECT_THAT(counting(0), throws_saying<InputError>("1 to 32", "not 0"));
  EXPECT_THAT(counting(33), throws_saying<InputError>("1 to 32", "not 33"));
  EXPECT_THAT(counting(8, {.depth = 0}), throws_saying<InputError>("1 to 8", "not 0"));
  EXPECT_THAT(counting(8, {.depth = 9}), throws_saying<InputError>("1 to 8", "not 9"));
  EXPECT_THAT(counting(8, {.resources = {.threads = 0}}),
              throws_saying<InputError>("threads", "not 0"));
  EXPECT_THAT(counting(8, {.resources = {.devices = {999}}}),
              throws_saying<InputError>("device 999"));
  EXPECT_THAT(counting(8, {.resources = {.devices = {0, 0}}}),
              throws_saying<InputError>("0", "twice"));
  EXPECT_THAT(counting(8, {.resources = {.backend = Backend::cpu, .devices = {0}}}),
              throws_saying<InputError>("cpu", "devices 0"));
  EXPECT_THAT(counting(8, {.engine = Engine::reference, .resources = {Backend::cuda}}),
              throws_saying<InputError>("CPU only"));
}

TEST(Count, ReportsProgressOnTheCallingThreadAndStops) {
  std::stop_source stop;
  Progress latest;
  const auto on_progress = [&, caller = std::this_thread::get_id()](const Progress& progress) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    EXPECT_GE(progress.units_done, latest.units_done);
    latest = progress;
    if (progress.units_done > 0) stop.request_stop();
  };
  const CountResult result =
      count(27, {.engine = Engine::backtrack,
                 .unique = true,
                 .resources = {Backend::cpu},
                 .control = {.on_progress = on_progress, .stop = stop.get_token()}});
  EXPECT_FALSE(result.complete);
  EXPECT_FALSE(result.unique.has_value());
  EXPECT_GE(result.units_done, latest.units_done);
  EXPECT_EQ(result.units_total, latest.units_total);
}

TEST(Count, AddsNothingFromAUnitThatWasCutShort) {
  std::stop_source stop;
  const CountResult result =
      count(20, {.engine = Engine::reference,
                 .control = {.on_progress = [&](const Progress&) { stop.request_stop(); },
                             .stop = stop.get_token()}});
  EXPECT_FALSE(result.complete);
  EXPECT_EQ(result.units_done, 0U);
  EXPECT_EQ(result.total, 0);
}

TEST(Count, EndsWithTheExceptionOfACallback) {
  const auto give_up = [](const Progress&) { throw std::range_error("enough"); };
  EXPECT_THROW(static_cast<void>(count(32, {.resources = {Backend::cpu}, .control = {give_up}})),
               std::range_error);
}

}  // namespace
}  // namespace nqueens
