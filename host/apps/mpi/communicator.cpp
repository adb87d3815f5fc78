#include "host/apps/mpi/communicator.hpp"

#include <fmt/format.h>
#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <sstream>
#include <thread>

#include "host/apps/cli/output.hpp"
#include "host/commands/command.hpp"
#include "nqueens/errors.hpp"

// MPI's default handler ends the job on any error, so no call's status is read.

namespace nqueens::mpi {
namespace {

const char* environment(const char* name) {
  return std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets it.
}

/// Calls `is_done` until it returns true, with pauses. MPI's own waits spin on a core.
void wait_until(const std::function<bool()>& is_done) {
  using std::chrono::microseconds;
  for (microseconds pause{50}; !is_done(); pause = std::min(2 * pause, microseconds{1000})) {
    std::this_thread::sleep_for(pause);
  }
}

}  // namespace

std::string device_text(const Device& device) {
  const Origin origin = this_origin();
  return fmt::format("{}\n{}\n{}\n{}\n{}", device.name, device.uuid, origin.host, origin.build,
                     origin.cpu);
}

Device parse_device(const std::string& text, Device::Kind kind) {
  Device device{.name = {}, .kind = kind};
  Origin& origin = device.origin.emplace();
  std::istringstream lines(text);
  for (std::string* field :
       {&device.name, &device.uuid, &origin.host, &origin.build, &origin.cpu}) {
    std::getline(lines, *field);
  }
  return device;
}

Communicator::Communicator(int& argc, char**& argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
  if (provided < MPI_THREAD_SERIALIZED) {
    cli::print_message("this MPI cannot be called from threads; use shards instead");
    MPI_Abort(MPI_COMM_WORLD, static_cast<int>(commands::Exit::machine_failed));
  }
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
}

Communicator::~Communicator() { MPI_Finalize(); }

Communicator::OnNode Communicator::gather_on_node(const std::string& text) {
  const std::scoped_lock lock(mutex_);
  MPI_Comm node{};
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  int ranks = 0;
  int own = 0;
  MPI_Comm_size(node, &ranks);
  MPI_Comm_rank(node, &own);
  int size = static_cast<int>(text.size()) + 1;
  MPI_Allreduce(MPI_IN_PLACE, &size, 1, MPI_INT, MPI_MAX, node);
  // Each text is padded with zeros to that size.
  std::string padded = text;
  padded.resize(size);
  std::string all(padded.size() * ranks, '\0');
  MPI_Allgather(padded.data(), size, MPI_CHAR, all.data(), size, MPI_CHAR, node);
  MPI_Comm_free(&node);
  OnNode result{{}, static_cast<std::size_t>(own)};
  for (std::size_t at = 0; at < all.size(); at += padded.size())
    result.texts.emplace_back(&all[at]);
  return result;
}

void Communicator::require_one_world() const {
  // mpirun may start any number of ranks within an allocation. These are Open MPI's and MPICH's.
  if (environment("OMPI_COMM_WORLD_SIZE") != nullptr || environment("MPI_LOCALNRANKS") != nullptr)
    return;
  const char* tasks = environment("SLURM_STEP_NUM_TASKS");
  if (tasks == nullptr) tasks = environment("SLURM_NTASKS");
  if (tasks == nullptr || tasks == std::to_string(ranks_)) return;
  throw InputError(fmt::format(
      "Slurm has {} tasks, but MPI joined {} of them; use mpirun, or srun --mpi=pmix or another of "
      "'srun --mpi=list'",
      tasks, ranks_));
}

std::string Communicator::broadcast(std::string text) {
  const std::scoped_lock lock(mutex_);
  auto size = static_cast<int>(text.size());
  MPI_Bcast(&size, 1, MPI_INT, kCoordinatorRank, MPI_COMM_WORLD);
  text.resize(size);
  MPI_Bcast(text.data(), size, MPI_CHAR, kCoordinatorRank, MPI_COMM_WORLD);
  return text;
}

void Communicator::send(int to, const Message& message, int tag) {
  std::string bytes(sizeof(message.fields), '\0');
  std::memcpy(bytes.data(), &message.fields, sizeof(message.fields));
  bytes += message.text;
  // MPI_Send may block until the other rank receives, while that rank is blocked in a send to this
  // one. So the lock, which receiving needs, is never held across a wait.
  MPI_Request request{};
  {
    const std::scoped_lock lock(mutex_);
    MPI_Isend(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, to, tag, MPI_COMM_WORLD,
              &request);
  }
  wait_until([&] {
    const std::scoped_lock lock(mutex_);
    int is_sent = 0;
    MPI_Test(&request, &is_sent, MPI_STATUS_IGNORE);
    return is_sent != 0;
  });
}  // NOLINT(clang-analyzer-optin.mpi.MPI-Checker): MPI_Test completes the request.

std::optional<Message> Communicator::poll(int tag) {
  const std::scoped_lock lock(mutex_);
  int arrived = 0;
  MPI_Status status{};
  // Probe twice: the first call may only make MPI fetch the message, which the second then finds.
  for (int probes = 0; probes < 2 && arrived == 0; ++probes) {
    MPI_Iprobe(MPI_ANY_SOURCE, tag, MPI_COMM_WORLD, &arrived, &status);
  }
  if (arrived == 0) return std::nullopt;
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  std::string bytes(size, '\0');
  MPI_Recv(bytes.data(), size, MPI_BYTE, status.MPI_SOURCE, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  Message message{
      .fields = {}, .text = bytes.substr(sizeof(Message::Fields)), .from = status.MPI_SOURCE};
  std::memcpy(static_cast<void*>(&message.fields), bytes.data(), sizeof(message.fields));
  return message;
}

Message Communicator::await(int tag) {
  Message message;
  wait_until([&] {
    std::optional<Message> arrived = poll(tag);
    if (arrived) message = std::move(*arrived);
    return arrived.has_value();
  });
  return message;
}

}  // namespace nqueens::mpi
