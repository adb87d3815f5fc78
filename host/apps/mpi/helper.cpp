#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>
#include <vector>

#include "cuda/runtime/devices.hpp"
#include "host/apps/mpi/ranks.hpp"
#include "host/board/rules.hpp"
#include "host/count/plan.hpp"
#include "host/engines/table.hpp"
#include "host/schedule/worker_threads.hpp"
#include "host/system/cpu.hpp"
#include "host/system/gpus.hpp"
#include "host/system/memory.hpp"

namespace nqueens::mpi {
namespace {

using Kind = Message::Kind;

constexpr std::chrono::milliseconds kPause{10};

/// The head's scheduler, from another rank. Its worker numbers are this rank's own.
class RemoteScheduler final : public Dispatcher {
 public:
  explicit RemoteScheduler(Communicator& post) : post_(&post) {}

  WorkerId enrol(const Device& place) override {
    const WorkerId worker = workers_.size();
    workers_.emplace_back();
    workers_.back().at_head =
        ask(worker, {{.choice = static_cast<int>(place.kind), .kind = Kind::enrol}, place.name})
            .worker;
    return worker;
  }

  std::optional<UnitRange> take(WorkerId worker, BatchSize size) override {
    const UnitRange units = ask(worker, {{.size = size, .kind = Kind::take}}).units;
    return units.size > 0 ? std::optional(units) : std::nullopt;
  }

  void finish(WorkerId worker, const Record& record) override {
    tell(worker, {{.solutions = record.solutions, .units = record.units, .kind = Kind::finish}});
  }

  void lose(WorkerId worker, const std::string& why) override {
    tell(worker, {{.kind = Kind::lose}, why});
  }

  void distrust(WorkerId worker, const std::string& why) override {
    tell(worker, {{.kind = Kind::distrust}, why});
  }

  /// The head's order to end comes as a stop.
  bool await_work(WorkerId worker, const std::stop_token& stop) override {
    if (std::exchange(workers_[worker].has_begun, true)) std::this_thread::sleep_for(kPause);
    return !stop.stop_requested();
  }

 private:
  struct State {
    WorkerId at_head = 0;
    bool has_begun = false;
  };

  void tell(WorkerId worker, Message message) {
    message.fields.worker = workers_[worker].at_head;
    post_->send(kHead, message);
  }

  Message::Fields ask(WorkerId worker, Message message) {
    const int box = Communicator::kMainBox + 1 + static_cast<int>(worker);
    message.fields.answer_box = box;
    tell(worker, message);
    return post_->await(box).fields;
  }

  Communicator* post_;
  std::vector<State> workers_;
};

void await_end(Communicator& post, const std::stop_token& signalled) {
  for (bool passed_on = false; !post.poll(); std::this_thread::sleep_for(kPause)) {
    if (signalled.stop_requested() && !std::exchange(passed_on, true)) {
      post.send(kHead, {{.kind = Kind::stop}});
    }
  }
}

void help(Communicator& post, const Board& board, CountOptions options) {
  options.control.on_progress = {};
  options.control.on_note = [&post](std::string_view note) {
    // The head has said the same of itself.
    if (!note.starts_with("using the CPU"))
      post.send(kHead, {{.kind = Kind::note}, std::string(note)});
  };
  RemoteScheduler scheduler(post);
  WorkerThreads crew(scheduler);
  try {
    crew.enrol(plan_count(checked(board), own_share(post, board, options)).workers);
    crew.start();
  } catch (const std::exception& error) {
    post.send(kHead, {{.kind = Kind::fail}, error.what()});
  }
  post.send(kHead, {{.kind = Kind::ready}});
  await_end(post, options.control.stop);
  crew.stop_and_join();
}

}  // namespace

void count_as_helper(Communicator& post, const Board& board, CountOptions options) {
  if (const Message order = post.await(); order.fields.kind == Kind::begin) {
    options.engine = static_cast<Engine>(order.fields.choice);
    help(post, board, options);
  }
  post.send(kHead, {{.kind = Kind::gone}});
}

CountOptions own_share(const Communicator& post, const Board& board, CountOptions options) {
  const Communicator::Neighbours neighbours = post.neighbours();
  Resources& resources = options.resources;
  if (!resources.threads)
    resources.threads = std::max(1, usable_cores() / neighbours.on_same_cores);
  const bool may_use_gpus =
      resources.backend != Backend::cpu && can_run_on_gpus(options.engine, board);
  if (may_use_gpus && neighbours.count > 1) {
    if (resources.devices.empty()) {
      for (const GpuInfo& gpu : cuda::visible_gpus().gpus) resources.devices.push_back(gpu.index);
    }
    resources.devices =
        share_of_devices(resources.devices, neighbours.place_at_gpus, neighbours.on_same_gpus);
  }
  if (!options.memory && resources.devices.empty() && neighbours.count > 1) {
    options.memory =
        static_cast<std::uint64_t>(std::min(available_memory(), 0x1p60) / 2 / neighbours.count);
  }
  return options;
}

}  // namespace nqueens::mpi
