// Messages between ranks. Any thread may send and poll; one at a time is in MPI.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "host/schedule/dispatcher.hpp"

namespace nqueens::mpi {

inline constexpr int kHead = 0;

struct Message {
  enum class Kind : std::uint8_t {
    // To the head.
    enrol,   ///< `choice` is the kind of place, and `text` its name. Answered with `worker`.
    ready,   ///< All of the rank's workers are enrolled.
    take,    ///< Answered with `units`, which may be none.
    finish,  ///< Of `units`, with `solutions`.
    lose,    ///< `text` says why.
    distrust,
    note,
    fail,
    stop,  ///< The rank was signalled.
    gone,  ///< The rank's last message.
    // From the head.
    answer,
    begin,  ///< `choice` is the engine.
    end,
  };

  struct Fields {
    Uint128 solutions = 0;
    UnitRange units{};
    BatchSize size{};
    WorkerId worker = 0;
    int choice = 0;
    int answer_box = 0;
    Kind kind = Kind::answer;
  };

  Fields fields;
  std::string text{};
  int from = 0;
};

/// Starts MPI, and ends it.
class Communicator {
 public:
  /// Where the head's orders go, and everything for the head. Each worker has another box.
  static constexpr int kMainBox = 0;

  Communicator(int& argc, char**& argv);
  Communicator(const Communicator&) = delete;
  Communicator& operator=(const Communicator&) = delete;
  ~Communicator();

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int ranks() const { return ranks_; }

  /// Of the ranks on this node: this one's place, their number, and how many may use its cores.
  struct Neighbours {
    int count = 1;
    int on_same_cores = 1;
    int on_same_gpus = 1;
    int place_at_gpus = 0;
  };

  [[nodiscard]] Neighbours neighbours() const { return neighbours_; }

  /// Every rank calls it, and gets the head's numbers.
  [[nodiscard]] std::vector<int> broadcast(std::vector<int> numbers);

  void send(int to, const Message& message, int box = kMainBox);
  [[nodiscard]] std::optional<Message> poll(int box = kMainBox);

  /// Sleeps between polls, where MPI would spin on a core that has counting to do.
  [[nodiscard]] Message await(int box = kMainBox);

 private:
  std::mutex mutex_;
  int rank_ = 0;
  int ranks_ = 1;
  Neighbours neighbours_;
};

}  // namespace nqueens::mpi
