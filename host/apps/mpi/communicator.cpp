#include "host/apps/mpi/communicator.hpp"

#include <mpi.h>
#include <sched.h>

#include <algorithm>
#include <chrono>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <thread>

#include "host/apps/cli/command.hpp"
#include "host/apps/cli/output.hpp"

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

/// The same for ranks that were shown the same GPUs. It must not touch CUDA.
int view_of_gpus() {
  const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");  // NOLINT(concurrency-mt-unsafe)
  return visible == nullptr ? 0
                            : static_cast<int>(std::hash<std::string_view>()(visible) % INT_MAX);
}

/// This rank's place among those of `ranks` that have its colour, and their number.
std::pair<int, int> among_alike(MPI_Comm ranks, int colour) {
  MPI_Comm alike{};
  std::pair<int, int> place;
  MPI_Comm_split(ranks, colour, 0, &alike);
  MPI_Comm_rank(alike, &place.first);
  MPI_Comm_size(alike, &place.second);
  MPI_Comm_free(&alike);
  return place;
}

Communicator::Neighbours find_neighbours() {
  Communicator::Neighbours neighbours;
  MPI_Comm node{};
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  MPI_Comm_size(node, &neighbours.count);
  neighbours.on_same_cores = among_alike(node, first_allowed_core()).second;
  std::tie(neighbours.place_at_gpus, neighbours.on_same_gpus) = among_alike(node, view_of_gpus());
  MPI_Comm_free(&node);
  return neighbours;
}

}  // namespace

Communicator::Communicator(int& argc, char**& argv) {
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

Communicator::~Communicator() { MPI_Finalize(); }

std::vector<int> Communicator::broadcast(std::vector<int> numbers) {
  const std::scoped_lock lock(mutex_);
  auto size = static_cast<int>(numbers.size());
  MPI_Bcast(&size, 1, MPI_INT, kHead, MPI_COMM_WORLD);
  numbers.resize(size);
  MPI_Bcast(numbers.data(), size, MPI_INT, kHead, MPI_COMM_WORLD);
  return numbers;
}

void Communicator::send(int to, const Message& message, int box) {
  std::string bytes(sizeof(message.fields), '\0');
  std::memcpy(bytes.data(), &message.fields, sizeof(message.fields));
  bytes += message.text.substr(0, kLongestText);
  const std::scoped_lock lock(mutex_);
  MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, to, box, MPI_COMM_WORLD);
}

std::optional<Message> Communicator::poll(int box) {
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

Message Communicator::await(int box) {
  using std::chrono::microseconds;
  for (microseconds pause{50};; pause = std::min(2 * pause, microseconds{1000})) {
    if (std::optional<Message> message = poll(box)) return std::move(*message);
    std::this_thread::sleep_for(pause);
  }
}

}  // namespace nqueens::mpi
