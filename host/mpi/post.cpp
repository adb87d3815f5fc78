#include "host/mpi/post.hpp"

#include <mpi.h>
#include <sched.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <thread>

#include "host/cli/command.hpp"
#include "host/cli/output.hpp"

// MPI's default handler ends the job on any error, so no call's status is read.

namespace nqueens::mpi {
namespace {

/// MPI sends messages this short without waiting for the receiver.
constexpr std::size_t kLongestText = 800;

int first_allowed_core() {
  cpu_set_t allowed{};
  if (sched_getaffinity(0, sizeof(allowed), &allowed) != 0) return 0;
  int core = 0;
  while (core < CPU_SETSIZE && !CPU_ISSET(core, &allowed)) ++core;
  return core;
}

Post::Neighbours find_neighbours() {
  Post::Neighbours neighbours;
  MPI_Comm node{};
  MPI_Comm cores{};
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  MPI_Comm_rank(node, &neighbours.index);
  MPI_Comm_size(node, &neighbours.count);
  MPI_Comm_split(node, first_allowed_core(), 0, &cores);
  MPI_Comm_size(cores, &neighbours.on_same_cores);
  MPI_Comm_free(&cores);
  MPI_Comm_free(&node);
  return neighbours;
}

}  // namespace

Post::Post(int& argc, char**& argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
  if (provided < MPI_THREAD_SERIALIZED) {
    cli::print_message("this MPI cannot be called from threads; use shards instead");
    MPI_Abort(MPI_COMM_WORLD, static_cast<int>(cli::Exit::machine_failed));
  }
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
  neighbours_ = find_neighbours();
}

Post::~Post() { MPI_Finalize(); }

std::vector<int> Post::broadcast(std::vector<int> numbers) {
  const std::scoped_lock lock(mutex_);
  auto size = static_cast<int>(numbers.size());
  MPI_Bcast(&size, 1, MPI_INT, kHead, MPI_COMM_WORLD);
  numbers.resize(size);
  MPI_Bcast(numbers.data(), size, MPI_INT, kHead, MPI_COMM_WORLD);
  return numbers;
}

void Post::send(int to, const Message& message, int box) {
  std::string bytes(sizeof(message.fields), '\0');
  std::memcpy(bytes.data(), &message.fields, sizeof(message.fields));
  bytes += message.text.substr(0, kLongestText);
  const std::scoped_lock lock(mutex_);
  MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, to, box, MPI_COMM_WORLD);
}

std::optional<Message> Post::poll(int box) {
  const std::scoped_lock lock(mutex_);
  int arrived = 0;
  MPI_Status status{};
  // The first probe may only fetch the message that the second finds.
  for (int probes = 0; probes < 2 && arrived == 0; ++probes) {
    MPI_Iprobe(MPI_ANY_SOURCE, box, MPI_COMM_WORLD, &arrived, &status);
  }
  if (arrived == 0) return std::nullopt;
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  std::string bytes(size, '\0');
  MPI_Recv(bytes.data(), size, MPI_BYTE, status.MPI_SOURCE, box, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  Message message{
      .fields = {}, .text = bytes.substr(sizeof(Message::Fields)), .from = status.MPI_SOURCE};
  std::memcpy(static_cast<void*>(&message.fields), bytes.data(), sizeof(message.fields));
  return message;
}

Message Post::await(int box) {
  using std::chrono::microseconds;
  for (microseconds pause{50};; pause = std::min(2 * pause, microseconds{1000})) {
    if (std::optional<Message> message = poll(box)) return std::move(*message);
    std::this_thread::sleep_for(pause);
  }
}

}  // namespace nqueens::mpi
