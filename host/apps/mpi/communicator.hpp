// The messages between ranks, and the only code that calls MPI. Any thread may send and poll; a
// mutex lets one at a time into MPI.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "host/schedule/dispatcher.hpp"

namespace nqueens::mpi {

inline constexpr int kCoordinatorRank = 0;

enum class MessageType : std::uint8_t {
  // To the coordinator. The first six forward calls of `Dispatcher`.
  add_worker,   ///< `choice` is the device's kind, and `text` is from `device_text`. Answered with
                ///< `worker`.
  take,         ///< Answered with `units`, which may be empty.
  finish,       ///< Carries `units` and their `solutions`.
  report_lost,  ///< `text` says why.
  report_end,
  report_miscount,  ///< `text` is the fault.
  ready,            ///< The rank has added all its workers. `text` is its `Plan::unusable_gpus`.
  note,             ///< `text` is for the user.
  fail,             ///< The rank could not start its workers; `text` says why.
  stop,             ///< The rank received a signal.
  exiting,          ///< The rank's last message.
  // From the coordinator.
  answer,
  begin,  ///< Start counting. `choice` is the engine, and `numbering` that of its units.
  end,
};

struct Message {
  /// Sent as raw bytes, so all ranks must run the same build.
  struct Fields {
    Uint128 solutions = 0;
    UnitRange units{};
    BatchSize size{};
    WorkerId worker = 0;
    int choice = 0;
    int numbering = 0;
    int answer_tag = 0;
    MessageType type = MessageType::answer;
  };

  Fields fields;
  std::string text{};
  int from = 0;  ///< The sender's rank, set on receipt.
};

/// A device of this process as text, a field on each line, and the device that such a text
/// describes.
[[nodiscard]] std::string device_text(const Device& device);
[[nodiscard]] Device parse_device(const std::string& text, Device::Kind kind);

/// Initialises MPI, and finalises it when destroyed.
class Communicator {
 public:
  /// The tag of all messages but answers. Each worker receives its answers under a tag of its own.
  static constexpr int kMainTag = 0;

  Communicator(int& argc, char**& argv);
  Communicator(const Communicator&) = delete;
  Communicator& operator=(const Communicator&) = delete;
  ~Communicator();

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int ranks() const { return ranks_; }

  /// The texts of the ranks on this node, in order. Every rank must call this.
  struct OnNode {
    std::vector<std::string> texts;
    std::size_t own = 0;  ///< The place of this rank's.
  };
  [[nodiscard]] OnNode gather_on_node(const std::string& text);

  /// Throws `InputError` if Slurm started the ranks as separate MPI worlds, each of which would do
  /// the whole count.
  void require_one_world() const;

  /// Every rank must call this, and gets the coordinator's text.
  [[nodiscard]] std::string broadcast(std::string text);

  /// May wait for the receiver. Meanwhile other threads can still send and receive.
  void send(int to, const Message& message, int tag = kMainTag);
  [[nodiscard]] std::optional<Message> poll(int tag = kMainTag);

  /// Waits for a message by polling and sleeping. `MPI_Recv` would spin on a core that could count.
  [[nodiscard]] Message await(int tag = kMainTag);

 private:
  std::mutex mutex_;
  int rank_ = 0;
  int ranks_ = 1;
};

}  // namespace nqueens::mpi
