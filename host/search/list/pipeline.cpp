#include "host/search/list/pipeline.hpp"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

namespace nqueens::listing {
namespace {

/// The columns of several solutions, one solution after another.
using Chunk = std::vector<int>;

constexpr std::size_t kIntsPerChunk = std::size_t{1} << 16;
constexpr std::size_t kMaxChunksPerTask = 8;
constexpr std::size_t kMaxTasksPerThread = 4;
constexpr std::chrono::milliseconds kMaxSleep{50};

/// The solutions of one task that have not been delivered yet.
struct TaskOutput {
  double fraction_before = 0;
  std::deque<Chunk> chunks{};
  bool done = false;
};

class PipelineRun {
 public:
  explicit PipelineRun(const Pipeline& pipeline) : pipeline_(&pipeline) {}
  PipelineRun(const PipelineRun&) = delete;
  PipelineRun& operator=(const PipelineRun&) = delete;
  ~PipelineRun() {
    for (std::jthread& worker : workers_) worker.request_stop();
  }

  bool deliver(const std::stop_token& stop) {
    start_workers();
    while (!stop.stop_requested()) {
      const std::optional<Chunk> chunk = next_chunk();
      if (!chunk) return true;
      for (std::span rest(*chunk); !rest.empty(); rest = rest.subspan(pipeline_->rows)) {
        if (stop.stop_requested()) return false;
        if (!pipeline_->visit(rest.first(pipeline_->rows))) return true;
      }
      if (pipeline_->on_progress) pipeline_->on_progress(fraction_done_);
    }
    return false;
  }

 private:
  class OutputSink final : public Sink {
   public:
    OutputSink(PipelineRun& run, TaskOutput& output, const std::stop_token& stop)
        : run_(&run), output_(&output), stop_(&stop) {}

    void add(std::span<const int> solution) override {
      if (run_->pipeline_->keep && !run_->pipeline_->keep(solution)) return;
      chunk_.insert(chunk_.end(), solution.begin(), solution.end());
      if (chunk_.size() >= kIntsPerChunk) flush();
    }

    void flush() override {
      if (chunk_.empty()) return;
      std::unique_lock lock(run_->mutex_);
      run_->drained_.wait(lock, *stop_,
                          [this] { return output_->chunks.size() < kMaxChunksPerTask; });
      output_->chunks.push_back(std::exchange(chunk_, {}));
      run_->filled_.notify_one();
    }

   private:
    PipelineRun* run_;
    TaskOutput* output_;
    const std::stop_token* stop_;
    Chunk chunk_;
  };

  void start_workers() {
    // The workers wait for the lock, so that busy ones cannot delay the start of the rest.
    const std::scoped_lock lock(source_mutex_);
    for (int i = 0; i < pipeline_->threads; ++i)
      workers_.emplace_back(std::bind_front(&PipelineRun::work, this));
  }

  /// Returns an empty chunk if none is ready yet, and nothing at the end of the list.
  std::optional<Chunk> next_chunk() {
    std::unique_lock lock(mutex_);
    filled_.wait_for(lock, kMaxSleep, [this] {
      return failure_ ||
             (outputs_.empty() ? all_begun_ : outputs_[0].done || !outputs_[0].chunks.empty());
    });
    if (failure_) std::rethrow_exception(failure_);
    if (outputs_.empty()) return all_begun_ ? std::nullopt : std::optional(Chunk());
    TaskOutput& first = outputs_.front();
    fraction_done_ = first.fraction_before;
    Chunk chunk;
    if (!first.chunks.empty()) {
      chunk = std::move(first.chunks.front());
      first.chunks.pop_front();
    }
    if (first.done && first.chunks.empty()) outputs_.pop_front();
    drained_.notify_all();
    return chunk;
  }

  void work(const std::stop_token& stop) {
    try {
      while (run_next_task(stop)) filled_.notify_one();
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
    }
    filled_.notify_one();
  }

  bool run_next_task(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    drained_.wait(lock, stop,
                  [this] { return outputs_.size() < kMaxTasksPerThread * pipeline_->threads; });
    // Finding a task may take milliseconds, and must not hold up the delivery of solutions.
    lock.unlock();
    std::unique_lock source_lock(source_mutex_);
    if (stop.stop_requested() || all_begun_) return false;
    const std::optional<Task> task = pipeline_->next_task();
    lock.lock();
    all_begun_ = !task;
    if (!task) return false;
    TaskOutput& output = outputs_.emplace_back(TaskOutput{task->fraction_before});
    lock.unlock();
    source_lock.unlock();

    OutputSink sink(*this, output, stop);
    task->list(sink, stop);
    sink.flush();
    lock.lock();
    output.done = true;
    return true;
  }

  const Pipeline* pipeline_;
  std::mutex source_mutex_;  ///< Guards `next_task`. It is locked before `mutex_`.
  std::mutex mutex_;
  std::condition_variable filled_;
  std::condition_variable_any drained_;
  std::deque<TaskOutput> outputs_;  ///< Of the tasks in progress, in order.
  bool all_begun_ = false;          ///< Written under both locks.
  double fraction_done_ = 0;
  std::exception_ptr failure_;
  std::vector<std::jthread> workers_;
};

}  // namespace

bool run(const Pipeline& pipeline, const std::stop_token& stop) {
  return PipelineRun(pipeline).deliver(stop);
}

}  // namespace nqueens::listing
