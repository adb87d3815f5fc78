#include "host/schedule/worker_threads.hpp"

#include <fmt/format.h>

#include <new>
#include <system_error>
#include <utility>

#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

class OwnQueue final : public WorkQueue {
 public:
  OwnQueue(Dispatcher& dispatcher, WorkerId worker) : dispatcher_(&dispatcher), worker_(worker) {}

  std::optional<UnitRange> take(BatchSize size) override {
    return dispatcher_->take(worker_, size);
  }

  void finish(UnitRange batch, Uint128 solutions) override {
    dispatcher_->finish(worker_, {batch, solutions});
    has_finished_any_ = true;
  }

  [[nodiscard]] bool has_finished_any() const { return has_finished_any_; }

 private:
  Dispatcher* dispatcher_;
  WorkerId worker_;
  bool has_finished_any_ = false;
};

/// A device may have gone bad since its last batch was recounted, or in a run too short for that.
void check_after_work(Dispatcher& dispatcher, WorkerId id, const Worker& worker) {
  try {
    worker.check_device();
  } catch (const MachineError& error) {
    dispatcher.distrust(id, error.what());
  }
}

// The worker also ends on its own thread, which leaves the caller's current GPU alone.
void work(Dispatcher* dispatcher, WorkerId id, const std::unique_ptr<Worker> worker,
          const std::stop_token& stop) {
  try {
    OwnQueue queue(*dispatcher, id);
    while (dispatcher->await_work(id, stop)) worker->work(queue, stop);
    if (queue.has_finished_any()) check_after_work(*dispatcher, id, *worker);
  } catch (const std::bad_alloc&) {
    dispatcher->lose(id, fmt::format("{} failed: out of memory", worker->place().name));
  } catch (const std::exception& error) {
    dispatcher->lose(id, fmt::format("{} failed: {}", worker->place().name, error.what()));
  }
}

}  // namespace

void WorkerThreads::enrol(Workers workers) {
  for (std::unique_ptr<Worker>& worker : workers) {
    const WorkerId id = dispatcher_->enrol(worker->place());
    enrolled_.emplace_back(id, std::move(worker));
  }
}

void WorkerThreads::start() {
  for (auto& [id, worker] : std::exchange(enrolled_, {})) {
    try {
      threads_.push_back(std::async(std::launch::async, work, dispatcher_, id, std::move(worker),
                                    stop_.get_token()));
    } catch (const std::system_error& error) {
      throw MachineError(fmt::format("cannot start thread {}: {}; ask for fewer threads",
                                     threads_.size() + 1, error.what()));
    }
  }
}

void WorkerThreads::stop_and_join() {
  stop_.request_stop();
  for (std::future<void>& thread : std::exchange(threads_, {})) thread.get();
}

}  // namespace nqueens
