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
  // To the coordinator. The first five forward calls of `Dispatcher`.
  add_worker,   ///< `choice` is the device's kind, and `text` is from `device_text`. Answered with
                ///< `worker`.
  take,         ///< Answered with `units`, which may be empty.
  finish,       ///< Carries `units` and their `solutions`.
  report_lost,  ///< `text` says why.
  report_end,   ///< `text` is the fault, if any.
  report_miscount,
  ready,    ///< The rank has added all its workers.
  note,     ///< `text` is for the user.
  fail,     ///< The rank could not start its workers; `text` says why.
  stop,     ///< The rank received a signal.
  exiting,  ///< The rank's last message.
  // From the coordinator.
  answer,
  begin,  ///< Start counting. `choice` is the engine.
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

  /// How the ranks on this node share it. Each number of ranks includes this rank.
  struct NodeSharing {
    int ranks = 1;
    int on_same_cores = 1;       ///< Ranks whose first allowed core is the same as this one's.
    int on_same_gpus = 1;        ///< Ranks with the same `CUDA_VISIBLE_DEVICES`.
    int index_on_same_gpus = 0;  ///< This rank's index among them.
  };

  [[nodiscard]] NodeSharing node_sharing() const { return node_sharing_; }

  /// Throws `InputError` if Slurm started the ranks as separate MPI worlds, each of which would do
  /// the whole count.
  void require_one_world() const;

  /// Every rank must call this, and gets the coordinator's numbers.
  [[nodiscard]] std::vector<int> broadcast(std::vector<int> numbers);

  /// May wait for the receiver. Meanwhile other threads can still send and receive.
  void send(int to, const Message& message, int tag = kMainTag);
  [[nodiscard]] std::optional<Message> poll(int tag = kMainTag);

  /// Waits for a message by polling and sleeping. `MPI_Recv` would spin on a core that could count.
  [[nodiscard]] Message await(int tag = kMainTag);

 private:
  std::mutex mutex_;
  int rank_ = 0;
  int ranks_ = 1;
  NodeSharing node_sharing_;
};

}  // namespace nqueens::mpi
