// JobTimer on a scripted job, and the real bench jobs on one thread.
#include "host/diagnose/bench/timer.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <span>
#include <vector>

#include "tests/helpers/counts.hpp"
#include "tests/helpers/engines.hpp"

namespace nqueens::benchmarking {
namespace {

using testing::throws_saying;

BenchTarget one_thread() { return {"one thread", {Backend::cpu, 1}}; }

/// A job that records its runs. A run's answer is its number of steps, except that run number
/// `bad_run`, counting from 1, answers "junk".
class ScriptedJob final : public Job {
 public:
  [[nodiscard]] Extent extent() const override { return {4, 1000, 50}; }
  [[nodiscard]] std::unique_ptr<JobRunner> make_runner(
      const BenchTarget& /*target*/) const override {
    return std::make_unique<ScriptedRunner>(*this);
  }
  [[nodiscard]] std::string expected(Steps steps, const BenchTarget& /*target*/) const override {
    ++recounts;
    return std::to_string(steps);
  }

  std::size_t bad_run = 0;
  std::vector<double>
      jobs_done;  ///< By each run, in place of its steps' share. It scales the time.
  mutable std::vector<Steps> runs;
  mutable int recounts = 0;

 private:
  class ScriptedRunner final : public JobRunner {
   public:
    explicit ScriptedRunner(const ScriptedJob& job) : job_(&job) {}
    void run(Steps steps) override { job_->runs.push_back(steps); }
    RunOutcome outcome() override {
      const Steps steps = job_->runs.back();
      return {job_->runs.size() == job_->bad_run ? "junk" : std::to_string(steps),
              job_->jobs_done.empty() ? static_cast<double>(steps) / 1000
                                      : job_->jobs_done.at(job_->runs.size() - 1)};
    }

   private:
    const ScriptedJob* job_;
  };
};

TEST(JobTimer, RepeatsTheSameWorkAfterAWarmUpAndFindsItsAnswerOnce) {
  const ScriptedJob job;
  JobTimer timer(job, "job", {});
  const Timing timing = timer.time(one_thread(), one_thread(), {.min_runs = 5}).value();
  EXPECT_EQ(job.runs, std::vector<Steps>(6, 4));
  EXPECT_EQ(timing.runs, 5);
  EXPECT_EQ(timing.jobs_a_run, 0.004);
  EXPECT_EQ(timing.items, 50);
  EXPECT_FALSE(timing.gpu);
  EXPECT_TRUE(timer.time(one_thread(), one_thread(), {}));
  EXPECT_EQ(job.recounts, 1);
}

TEST(JobTimer, EnlargesWorkThatIsTooShortToTimeAsFarAsTheWhole) {
  const ScriptedJob job;
  const auto timing = JobTimer(job, "job", {}).time(one_thread(), one_thread(), {1, 1e6});
  // Each length gets one warm-up and one timed run, and the last is then repeated.
  ASSERT_GE(job.runs.size(), 10U);
  EXPECT_THAT(std::span(job.runs).first(10),
              ::testing::ElementsAre(4, 4, 16, 16, 64, 64, 256, 256, 1000, 1000));
  EXPECT_EQ(timing.value().jobs_a_run, 1);
}

TEST(JobTimer, AWrongAnswerInAnyTimedRunFailsIt) {
  for (const std::size_t bad_run : {2, 3, 4}) {
    ScriptedJob job;
    job.bad_run = bad_run;
    EXPECT_THAT([&] { return JobTimer(job, "job", {}).time(one_thread(), one_thread(), {3}); },
                throws_saying<MachineError>("wrong answer in job on one thread", "junk"));
  }
}

TEST(JobTimer, RepeatsANoisySetOfRunsAndMarksOneThatStaysNoisy) {
  ScriptedJob job;
  job.jobs_done = {1, 1e-9, 1e9, 1e-9, 1e9, 1e-9, 1e9};
  const auto timing =
      JobTimer(job, "job", {}).time(one_thread(), one_thread(), {.min_runs = 2, .max_tries = 3});
  EXPECT_EQ(job.runs.size(), 7U);
  EXPECT_EQ(timing.value().run_seconds.size(), 2U);
  EXPECT_TRUE(timing.value().is_noisy());
  job.runs.clear();
  EXPECT_TRUE(JobTimer(job, "job", {}).time(one_thread(), one_thread(), {.max_tries = 3}));
  EXPECT_EQ(job.runs.size(), 2U);
}

TEST(JobTimer, GivesEnergyOnlyWhereThereIsACounter) {
  const ScriptedJob job;
  BenchTarget metered = one_thread();
  metered.energy = {{[&] { return std::optional<double>(job.runs.size()); }}};
  EXPECT_GT(JobTimer(job, "job", {}).time(metered, metered, {}).value().joules, 0);
  EXPECT_FALSE(JobTimer(job, "job", {}).time(one_thread(), metered, {}).value().joules);
}

TEST(JobTimer, GivesNothingOnceStopped) {
  const std::stop_source stop;
  stop.request_stop();
  const auto job = count_job(Engine::backtrack, {20, 20, 20}, 1, stop.get_token());
  EXPECT_FALSE(JobTimer(*job, "job", stop.get_token()).time(one_thread(), one_thread(), {}));
}

TEST(BenchJobs, ASampleIsPartOfTheCountAndAgreesWithItsRecount) {
  ASSERT_FALSE(testing::cross_checked_engines().empty());
  for (const Engine engine : testing::cross_checked_engines()) {
    const auto job = count_job(engine, {14, 14, 14}, 0.25, {});
    const Timing timing = JobTimer(*job, "job", {}).time(one_thread(), one_thread(), {}).value();
    EXPECT_NEAR(timing.jobs_a_run, 0.25, 0.1);
    EXPECT_EQ(timing.items, published::kAll[14]);
  }
}

TEST(BenchJobs, AScoringThatDoesNothingIsCaught) {
  for (const FitnessMethod method : {FitnessMethod::pairs, FitnessMethod::tally}) {
    const auto job = fitness_job(method, 300, 50, {});
    const auto runner = job->make_runner(one_thread());
    runner->prepare();
    EXPECT_NE(runner->outcome().answer, job->expected(1, one_thread()));
    runner->run(2);
    EXPECT_EQ(runner->outcome().answer, job->expected(2, one_thread()));
  }
}

TEST(BenchJobs, APopulationTooLargeForMemoryDoesNotFit) {
  EXPECT_TRUE(generation_job(32, 100, 1, {})->fits(one_thread()));
  EXPECT_FALSE(generation_job(100'000, 1'000'000'000, 1, {})->fits(one_thread()));
}

}  // namespace
}  // namespace nqueens::benchmarking
