// Rank 0's side of a count: a server thread turns the other ranks' messages into scheduler calls.
#include <fmt/format.h>

#include <thread>
#include <utility>

#include "host/apps/mpi/ranks.hpp"
#include "host/count/count.hpp"

namespace nqueens::mpi {
namespace {

class WorkerRanks final : public RemoteWorkers {
 public:
  explicit WorkerRanks(Communicator& communicator)
      : communicator_(&communicator), running_ranks_(communicator.ranks() - 1) {}
  WorkerRanks(const WorkerRanks&) = delete;
  WorkerRanks& operator=(const WorkerRanks&) = delete;

  /// The other ranks wait for `end`, so send it however the count ended, and even if it never
  /// began.
  ~WorkerRanks() override { WorkerRanks::disconnect(); }

  void connect(const Plan& plan, Scheduler& scheduler,
               std::function<void()> request_stop) override {
    scheduler_ = &scheduler;
    request_stop_ = std::move(request_stop);
    send_to_all({.choice = static_cast<int>(plan.engine),
                 .numbering = plan.numbering,
                 .type = MessageType::begin});
    while (!all_are_ready()) handle(communicator_->await());
    server_ = std::thread([this] { serve(); });
  }

  void disconnect() override {
    if (std::exchange(disconnected_, true)) return;
    send_to_all({.type = MessageType::end});
    if (server_.joinable()) {
      server_.join();
    } else {
      serve();
    }
  }

  [[nodiscard]] std::string unusable_gpus() const override { return unusable_gpus_; }

 private:
  [[nodiscard]] bool all_are_ready() const { return ready_ranks_ == communicator_->ranks() - 1; }

  void send_to_all(const Message::Fields& fields) {
    for (int rank = kCoordinatorRank + 1; rank < communicator_->ranks(); ++rank)
      communicator_->send(rank, {fields});
  }

  void serve() {
    while (running_ranks_ > 0) handle(communicator_->await());
  }

  void handle(const Message& message) {
    Message::Fields fields = message.fields;
    const auto answer = [&] { communicator_->send(message.from, {fields}, fields.answer_tag); };
    const std::string from = "rank " + std::to_string(message.from) + "'s ";
    switch (fields.type) {
      case MessageType::add_worker:
        fields.worker = scheduler_->add_worker(
            parse_device(from + message.text, static_cast<Device::Kind>(fields.choice)));
        answer();
        break;
      case MessageType::take:
        // Give out no work until all ranks are ready: before then, nothing flushes the journal.
        if (all_are_ready()) {
          fields.units = scheduler_->take(fields.worker, fields.size).value_or(UnitRange{});
        }
        answer();
        break;
      case MessageType::finish:
        scheduler_->finish(fields.worker, {fields.units, fields.solutions});
        break;
      case MessageType::report_lost:
        scheduler_->report_lost(fields.worker, from + message.text);
        break;
      case MessageType::report_miscount:
        scheduler_->report_miscount(fields.worker, message.text);
        break;
      case MessageType::report_end:
        scheduler_->report_end(fields.worker);
        break;
      case MessageType::note:
        scheduler_->note(from + "note: " + message.text);
        break;
      case MessageType::fail:
        scheduler_->fail(from + "error: " + message.text);
        break;
      case MessageType::stop:
        request_stop_();
        break;
      case MessageType::ready:
        if (unusable_gpus_.empty() && !message.text.empty()) {
          unusable_gpus_ = fmt::format("on rank {}, {}", message.from, message.text);
          scheduler_->note("using the CPU " + unusable_gpus_);
        }
        ++ready_ranks_;
        break;
      default:  // `exiting`
        --running_ranks_;
    }
  }

  Communicator* communicator_;
  Scheduler* scheduler_ = nullptr;
  std::function<void()> request_stop_;
  std::string unusable_gpus_;
  int running_ranks_;
  int ready_ranks_ = 0;
  bool disconnected_ = false;
  std::thread server_;
};

}  // namespace

CountResult count_as_coordinator(Communicator& communicator, const Board& board,
                                 const CountOptions& options) {
  const CountOptions own = with_rank_resources(communicator, board, options);
  WorkerRanks worker_ranks(communicator);
  return count_with(board, own, {.remote_workers = &worker_ranks});
}

}  // namespace nqueens::mpi
