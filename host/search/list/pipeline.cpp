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

/// Solutions, end to end.
using Chunk = std::vector<int>;

constexpr std::size_t kChunkNumbers = std::size_t{1} << 16;
constexpr std::size_t kChunksPerPart = 8;
constexpr std::size_t kPartsPerThread = 4;
constexpr std::chrono::milliseconds kLongestSleep{50};

/// The output of one part.
struct Slot {
  double share_before = 0;
  std::deque<Chunk> chunks{};
  bool done = false;
};

class Run {
 public:
  explicit Run(const Pipeline& pipeline) : pipeline_(&pipeline) {
    for (int i = 0; i < pipeline.threads; ++i)
      workers_.emplace_back(std::bind_front(&Run::work, this));
  }
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() {
    for (std::jthread& worker : workers_) worker.request_stop();
  }

  bool deliver(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      const std::optional<Chunk> chunk = next_chunk();
      if (!chunk) return true;
      for (std::span rest(*chunk); !rest.empty(); rest = rest.subspan(pipeline_->rows)) {
        if (!pipeline_->visit(rest.first(pipeline_->rows))) return true;
      }
      if (pipeline_->on_wake) pipeline_->on_wake(share_done_);
    }
    return false;
  }

 private:
  class SlotSink final : public Sink {
   public:
    SlotSink(Run& run, Slot& slot, const std::stop_token& stop)
        : run_(&run), slot_(&slot), stop_(&stop) {}

    void add(std::span<const int> solution) override {
      if (run_->pipeline_->keep && !run_->pipeline_->keep(solution)) return;
      chunk_.insert(chunk_.end(), solution.begin(), solution.end());
      if (chunk_.size() >= kChunkNumbers) flush();
    }

    void flush() override {
      if (chunk_.empty()) return;
      std::unique_lock lock(run_->mutex_);
      run_->drained_.wait(lock, *stop_, [this] { return slot_->chunks.size() < kChunksPerPart; });
      slot_->chunks.push_back(std::exchange(chunk_, {}));
      run_->filled_.notify_one();
    }

   private:
    Run* run_;
    Slot* slot_;
    const std::stop_token* stop_;
    Chunk chunk_;
  };

  /// Empty if none is ready yet, and nothing at the end.
  std::optional<Chunk> next_chunk() {
    std::unique_lock lock(mutex_);
    filled_.wait_for(lock, kLongestSleep, [this] {
      return failure_ ||
             (slots_.empty() ? all_begun_ : slots_[0].done || !slots_[0].chunks.empty());
    });
    if (failure_) std::rethrow_exception(failure_);
    if (slots_.empty()) return all_begun_ ? std::nullopt : std::optional(Chunk());
    Slot& first = slots_.front();
    share_done_ = first.share_before;
    Chunk chunk;
    if (!first.chunks.empty()) {
      chunk = std::move(first.chunks.front());
      first.chunks.pop_front();
    }
    if (first.done && first.chunks.empty()) slots_.pop_front();
    drained_.notify_all();
    return chunk;
  }

  void work(const std::stop_token& stop) {
    try {
      while (list_a_part(stop)) filled_.notify_one();
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
    }
    filled_.notify_one();
  }

  bool list_a_part(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    drained_.wait(lock, stop,
                  [this] { return slots_.size() < kPartsPerThread * pipeline_->threads; });
    if (stop.stop_requested() || all_begun_) return false;
    const std::optional<Part> part = pipeline_->parts();
    all_begun_ = !part;
    if (!part) return false;
    Slot& slot = slots_.emplace_back(Slot{part->share_before});
    lock.unlock();

    SlotSink sink(*this, slot, stop);
    part->list(sink, stop);
    sink.flush();
    lock.lock();
    slot.done = true;
    return true;
  }

  const Pipeline* pipeline_;
  std::mutex mutex_;
  std::condition_variable filled_;
  std::condition_variable_any drained_;
  std::deque<Slot> slots_;
  bool all_begun_ = false;
  double share_done_ = 0;
  std::exception_ptr failure_;
  std::vector<std::jthread> workers_;
};

}  // namespace

bool run(const Pipeline& pipeline, const std::stop_token& stop) {
  return Run(pipeline).deliver(stop);
}

}  // namespace nqueens::listing
