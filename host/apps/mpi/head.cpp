#include <thread>
#include <utility>

#include "host/apps/mpi/ranks.hpp"
#include "host/count/count.hpp"

namespace nqueens::mpi {
namespace {

using Kind = Message::Kind;

class Helpers final : public Cluster {
 public:
  explicit Helpers(Communicator& post) : post_(&post), present_(post.ranks() - 1) {}
  Helpers(const Helpers&) = delete;
  Helpers& operator=(const Helpers&) = delete;

  /// However the count ended, and even if it never began, the others must not wait for ever.
  ~Helpers() override { Helpers::dismiss(); }

  void recruit(Engine engine, Scheduler& scheduler, std::function<void()> request_stop) override {
    scheduler_ = &scheduler;
    request_stop_ = std::move(request_stop);
    tell_all({.choice = static_cast<int>(engine), .kind = Kind::begin});
    while (!all_are_ready()) handle(post_->await());
    server_ = std::thread([this] { serve(); });
  }

  void dismiss() override {
    if (std::exchange(dismissed_, true)) return;
    tell_all({.kind = Kind::end});
    if (server_.joinable()) {
      server_.join();
    } else {
      serve();
    }
  }

 private:
  [[nodiscard]] bool all_are_ready() const { return ready_ == post_->ranks() - 1; }

  void tell_all(const Message::Fields& fields) {
    for (int rank = kHead + 1; rank < post_->ranks(); ++rank) post_->send(rank, {fields});
  }

  void serve() {
    while (present_ > 0) handle(post_->await());
  }

  void handle(const Message& message) {
    Message::Fields fields = message.fields;
    const auto answer = [&] { post_->send(message.from, {fields}, fields.answer_box); };
    const std::string from = "rank " + std::to_string(message.from) + "'s ";
    switch (fields.kind) {
      case Kind::enrol:
        fields.worker =
            scheduler_->enrol({from + message.text, static_cast<Device::Kind>(fields.choice)});
        answer();
        break;
      case Kind::take:
        // Until all are ready, nothing would save the work.
        if (all_are_ready()) {
          fields.units = scheduler_->take(fields.worker, fields.size).value_or(UnitRange{});
        }
        answer();
        break;
      case Kind::finish:
        scheduler_->finish(fields.worker, {fields.units, fields.solutions});
        break;
      case Kind::lose:
        scheduler_->lose(fields.worker, from + message.text);
        break;
      case Kind::distrust:
        scheduler_->distrust(fields.worker, message.text);
        break;
      case Kind::note:
        scheduler_->note(from + "note: " + message.text);
        break;
      case Kind::fail:
        scheduler_->fail(from + "error: " + message.text);
        break;
      case Kind::stop:
        request_stop_();
        break;
      case Kind::ready:
        ++ready_;
        break;
      default:
        --present_;
    }
  }

  Communicator* post_;
  Scheduler* scheduler_ = nullptr;
  std::function<void()> request_stop_;
  int present_;
  int ready_ = 0;
  bool dismissed_ = false;
  std::thread server_;
};

}  // namespace

CountResult count_as_head(Communicator& post, const Board& board, const CountOptions& options) {
  Helpers helpers(post);
  return count_with(board, own_share(post, board, options), &helpers);
}

}  // namespace nqueens::mpi
