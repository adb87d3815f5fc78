// The side of a count that every rank but 0 runs: its workers take batches from rank 0's scheduler.
#include <chrono>
#include <thread>
#include <utility>
#include <vector>

#include "host/apps/mpi/ranks.hpp"
#include "host/count/plan.hpp"
#include "host/engines/count_options.hpp"
#include "host/schedule/worker_threads.hpp"

namespace nqueens::mpi {
namespace {

constexpr std::chrono::milliseconds kPause{10};

/// A proxy for the coordinator's scheduler. It numbers this rank's workers from 0, and maps those
/// ids to the coordinator's.
class RemoteScheduler final : public Dispatcher {
 public:
  explicit RemoteScheduler(Communicator& communicator) : communicator_(&communicator) {}

  WorkerId add_worker(const Device& device) override {
    const WorkerId worker = workers_.size();
    workers_.emplace_back();
    workers_.back().at_coordinator =
        request(worker, {{.choice = static_cast<int>(device.kind), .type = MessageType::add_worker},
                         device_text(device)})
            .worker;
    return worker;
  }

  std::optional<UnitRange> take(WorkerId worker, BatchSize size) override {
    const UnitRange units = request(worker, {{.size = size, .type = MessageType::take}}).units;
    return units.size > 0 ? std::optional(units) : std::nullopt;
  }

  void finish(WorkerId worker, const Record& record) override {
    send(worker,
         {{.solutions = record.solutions, .units = record.units, .type = MessageType::finish}});
  }

  void report_lost(WorkerId worker, const std::string& why) override {
    send(worker, {{.type = MessageType::report_lost}, why});
  }

  void report_miscount(WorkerId worker, const std::string& fault) override {
    send(worker, {{.type = MessageType::report_miscount}, fault});
  }

  void report_end(WorkerId worker) override { send(worker, {{.type = MessageType::report_end}}); }

  /// The coordinator sends no wake-up, so an idle worker asks again after a pause. Its `end`
  /// message arrives here as a stop request.
  bool await_work(WorkerId worker, const std::stop_token& stop) override {
    if (std::exchange(workers_[worker].has_begun, true)) std::this_thread::sleep_for(kPause);
    return !stop.stop_requested();
  }

 private:
  struct WorkerState {
    WorkerId at_coordinator = 0;
    bool has_begun = false;
  };

  void send(WorkerId worker, Message message) {
    message.fields.worker = workers_[worker].at_coordinator;
    communicator_->send(kCoordinatorRank, message);
  }

  Message::Fields request(WorkerId worker, Message message) {
    const int tag = Communicator::kMainTag + 1 + static_cast<int>(worker);
    message.fields.answer_tag = tag;
    send(worker, message);
    return communicator_->await(tag).fields;
  }

  Communicator* communicator_;
  std::vector<WorkerState> workers_;
};

/// Waits for the coordinator's `end`, and meanwhile tells the coordinator if this rank gets a
/// signal.
void await_end(Communicator& communicator, const std::stop_token& signalled) {
  for (bool passed_on = false; !communicator.poll(); std::this_thread::sleep_for(kPause)) {
    if (signalled.stop_requested() && !std::exchange(passed_on, true)) {
      communicator.send(kCoordinatorRank, {{.type = MessageType::stop}});
    }
  }
}

void run_workers(Communicator& communicator, const Board& board, CountOptions options,
                 Engine engine, int numbering) {
  options.control.on_progress = {};
  options.control.on_note = [&communicator](std::string_view note) {
    // The coordinator gives these notes once, for all ranks.
    if (!note.starts_with("using the CPU") && note.find("has no depth") == std::string_view::npos)
      communicator.send(kCoordinatorRank, {{.type = MessageType::note}, std::string(note)});
  };
  RemoteScheduler scheduler(communicator);
  WorkerThreads threads(scheduler);
  Plan plan;
  try {
    plan = plan_count(validated(board, options), options, engine, numbering);
    threads.add(std::move(plan.workers));
    threads.start();
  } catch (const std::exception& error) {
    communicator.send(kCoordinatorRank, {{.type = MessageType::fail}, error.what()});
  }
  communicator.send(kCoordinatorRank, {{.type = MessageType::ready}, plan.unusable_gpus});
  await_end(communicator, options.control.stop);
  threads.stop_and_join();
}

}  // namespace

void count_as_worker_rank(Communicator& communicator, const Board& board, CountOptions options) {
  options = with_rank_resources(communicator, board, options);
  if (const Message message = communicator.await(); message.fields.type == MessageType::begin) {
    run_workers(communicator, board, options, static_cast<Engine>(message.fields.choice),
                message.fields.numbering);
  }
  communicator.send(kCoordinatorRank, {{.type = MessageType::exiting}});
}

}  // namespace nqueens::mpi
