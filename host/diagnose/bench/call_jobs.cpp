// The bench jobs that each time one call of the library, on the CPU.
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "host/diagnose/bench/job.hpp"
#include "host/diagnose/known_counts.hpp"
#include "nqueens/sample.hpp"
#include "nqueens/solve.hpp"
#include "nqueens/verify.hpp"

namespace nqueens::benchmarking {
namespace {

constexpr const char* kAllValid = "valid";

/// Works out a call's answer from its result, after the timing.
using Answer = std::function<std::string()>;
using Call = std::function<Answer(const Resources&)>;

class CallRunner final : public JobRunner {
 public:
  CallRunner(Call call, Resources resources)
      : call_(std::move(call)), resources_(std::move(resources)) {}

  void prepare() override { answer_ = {}; }
  void run(Steps /*steps*/) override { answer_ = call_(resources_); }
  [[nodiscard]] RunOutcome outcome() override { return {answer_(), 1}; }

 private:
  Call call_;
  Resources resources_;
  Answer answer_;
};

class CallJob final : public Job {
 public:
  CallJob(double items, Call call, Answer expected)
      : items_(items), call_(std::move(call)), expected_(std::move(expected)) {}

  [[nodiscard]] Extent extent() const override { return {1, 1, items_}; }
  [[nodiscard]] std::unique_ptr<JobRunner> make_runner(const BenchTarget& target) const override {
    return std::make_unique<CallRunner>(call_, target.resources);
  }
  [[nodiscard]] std::string expected(Steps /*steps*/, const BenchTarget& /*on*/) const override {
    return expected_();
  }

 private:
  double items_;
  Call call_;
  Answer expected_;
};

Answer known_answer(std::string text) {
  return [text = std::move(text)] { return text; };
}

/// Whether `columns` is this many solutions, one after another.
template <class Columns>
Answer validity(int n, Columns columns, std::size_t solutions = 1) {
  return [=, columns = std::move(columns)] {
    if (columns.size() != solutions * n) return "too few queens";
    for (auto first = columns.begin(); first != columns.end(); first += n) {
      if (!verify(Board::square(n), Placement(std::vector<int>(first, first + n), n)).valid())
        return "invalid";
    }
    return kAllValid;
  };
}

std::string verdict_on(const Board& board, const Placement& placement) {
  return placement.rows() == board.rows && verify(board, placement).valid() ? kAllValid : "invalid";
}

/// These counts have no second method that is fast enough, so another run checks each.
std::unique_ptr<Job> whole_count_job(const Board& board, const CountOptions& options) {
  const Call call = [=](const Resources& resources) {
    CountOptions own = options;
    own.resources = resources;
    return known_answer(to_string(count(board, own).total));
  };
  return std::make_unique<CallJob>(1, call, [call] { return call({Backend::cpu, 1})(); });
}

}  // namespace

std::unique_ptr<Job> narrow_job(int length, std::stop_token stop) {
  constexpr int kNarrowRows = 5;
  return whole_count_job({kNarrowRows, length},
                         {.engine = Engine::transfer, .control = {.stop = std::move(stop)}});
}

std::unique_ptr<Job> quarter_turn_job(int n, std::stop_token stop) {
  CountOptions options;
  options.control.stop = std::move(stop);
  options.symmetry = Rotation::quarter_turn;
  return whole_count_job(Board::square(n), options);
}

std::unique_ptr<Job> sample_job(int n, std::stop_token stop) {
  constexpr std::size_t kSampled = 100;
  const Call call = [n, stop = std::move(stop)](const Resources& resources) {
    const SampleOptions options{kSampled, 1, {}, resources, {.stop = stop}};
    return validity(n, sample(Board::square(n), options).columns, kSampled);
  };
  return std::make_unique<CallJob>(kSampled, call, known_answer(kAllValid));
}

std::unique_ptr<Job> heatmap_job(int n, std::stop_token stop) {
  const Call call = [n, stop = std::move(stop)](const Resources& resources) {
    const HeatmapOptions options{HeatmapMethod::exact, {}, {}, resources, {.stop = stop}};
    const std::vector<std::uint64_t> counts = heatmap(Board::square(n), options).counts;
    return known_answer(std::to_string(std::reduce(counts.begin(), counts.end())));
  };
  const std::uint64_t solutions = known::kSolutions.at(n);
  return std::make_unique<CallJob>(solutions, call, known_answer(std::to_string(n * solutions)));
}

std::unique_ptr<Job> solve_job(int n, std::stop_token stop) {
  const Call call = [n, stop = std::move(stop)](const Resources& resources) {
    const SolveOptions options{SolveMethod::local, {}, {}, resources, {.stop = stop}};
    return [n, placement = solve(Board::square(n), options).placement] {
      return verdict_on(Board::square(n), placement);
    };
  };
  return std::make_unique<CallJob>(n, call, known_answer(kAllValid));
}

std::unique_ptr<Job> list_job(int n, std::stop_token stop) {
  const Call call = [n, stop = std::move(stop)](const Resources& resources) {
    std::uint64_t seen = 0;
    list(Board::square(n), [&](std::span<const int> /*columns*/) { ++seen; },
         {.resources = resources, .control = {.stop = stop}});
    return known_answer(std::to_string(seen));
  };
  const std::uint64_t solutions = known::kSolutions.at(n);
  return std::make_unique<CallJob>(solutions, call, known_answer(std::to_string(solutions)));
}

std::unique_ptr<Job> verify_job(int n, std::stop_token stop) {
  const Board board = Board::square(n);
  Placement placement =
      solve(board, {.method = SolveMethod::local, .control = {.stop = std::move(stop)}}).placement;
  const Call call = [board, placement = std::move(placement)](const Resources& /*resources*/) {
    return known_answer(verdict_on(board, placement));
  };
  return std::make_unique<CallJob>(n, call, known_answer(kAllValid));
}

std::unique_ptr<Job> evolve_job(int n, std::stop_token stop) {
  const Call call = [n, stop = std::move(stop)](const Resources& resources) {
    EvolveOptions options;
    options.operators.mutation = Mutation::conflict;
    options.restart_after = 10 * n;
    options.resources = resources;
    options.control.stop = stop;
    return validity(n, evolve(n, options).best);
  };
  return std::make_unique<CallJob>(n, call, known_answer(kAllValid));
}

}  // namespace nqueens::benchmarking
