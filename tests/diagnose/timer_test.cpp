#include "host/diagnose/bench/timer.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <vector>

#include "tests/helpers/counts.hpp"
#include "tests/helpers/engines.hpp"

namespace nqueens::benchmarking {
namespace {

using testing::throws_saying;

BenchTarget one_thread() { return {"one thread", {Backend::cpu, 1}}; }

/// Its right answer is its steps, and run number `bad_run` gives another.
class ScriptedJob final : public Job {
 public:
  [[nodiscard]] Extent extent() const override { return {4, 1000, 50}; }
  [[nodiscard]] std::unique_ptr<Trial> set_up(const BenchTarget& /*site*/) const override {
    return std::make_unique<Scripted>(*this);
  }
  [[nodiscard]] std::string expected(Steps steps, const BenchTarget& /*site*/) const override {
    ++recounts;
    return std::to_string(steps);
  }

  std::size_t bad_run = 0;
  mutable std::vector<Steps> runs;
  mutable int recounts = 0;

 private:
  class Scripted final : public Trial {
   public:
    explicit Scripted(const ScriptedJob& job) : job_(&job) {}
    void run(Steps steps) override { job_->runs.push_back(steps); }
    Outcome outcome() override {
      const Steps steps = job_->runs.back();
      return {job_->runs.size() == job_->bad_run ? "junk" : std::to_string(steps),
              static_cast<double>(steps) / 1000};
    }

   private:
    const ScriptedJob* job_;
  };
};

TEST(JobTimer, RepeatsTheSameWorkAfterAWarmUpAndFindsItsAnswerOnce) {
  const ScriptedJob job;
  JobTimer timer(job, "job", {});
  const Timing timing = timer.time(one_thread(), one_thread(), {.runs = 5}).value();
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
  EXPECT_EQ(job.runs.front(), 4U);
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

TEST(JobTimer, GivesNothingOnceStopped) {
  const std::stop_source stop;
  stop.request_stop();
  const auto job = count_job(Engine::backtrack, 20, 1, stop.get_token());
  EXPECT_FALSE(JobTimer(*job, "job", stop.get_token()).time(one_thread(), one_thread(), {}));
}

TEST(BenchJobs, ASampleIsPartOfTheCountAndAgreesWithItsRecount) {
  for (const Engine engine : testing::cross_checked_engines()) {
    const auto job = count_job(engine, 14, 0.25, {});
    const Timing timing = JobTimer(*job, "job", {}).time(one_thread(), one_thread(), {}).value();
    EXPECT_NEAR(timing.jobs_a_run, 0.25, 0.1);
    EXPECT_EQ(timing.items, published::kAll[14]);
  }
}

TEST(BenchJobs, AScoringThatDoesNothingIsCaught) {
  for (const FitnessMethod method : {FitnessMethod::pairs, FitnessMethod::tally}) {
    const auto job = fitness_job(method, 300, 50, {});
    const auto trial = job->set_up(one_thread());
    trial->prepare();
    EXPECT_NE(trial->outcome().answer, job->expected(1, one_thread()));
    trial->run(2);
    EXPECT_EQ(trial->outcome().answer, job->expected(2, one_thread()));
  }
}

TEST(BenchJobs, APopulationTooLargeForMemoryDoesNotFit) {
  EXPECT_TRUE(generation_job(32, 100, 1, {})->fits(one_thread()));
  EXPECT_FALSE(generation_job(100'000, 1'000'000'000, 1, {})->fits(one_thread()));
}

}  // namespace
}  // namespace nqueens::benchmarking
