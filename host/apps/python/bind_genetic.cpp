// evolve, Evolution and conflicts.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/unique_ptr.h>
#include <nlohmann/json.hpp>

#include <cstdint>
#include <memory>
#include <mutex>

#include "host/apps/python/bindings.hpp"
#include "host/apps/python/convert.hpp"
#include "host/apps/python/gil.hpp"
#include "host/apps/python/job.hpp"
#include "host/apps/python/process_local.hpp"
#include "host/commands/evolve.hpp"
#include "host/genetic/evolve/run_identity.hpp"
#include "nqueens/evolution.hpp"

namespace nqueens::python {
namespace {

using AnyBoards = nb::ndarray<nb::ro, nb::ndim<2>, nb::device::cpu>;

BoardArray view_of(const AnyBoards& array) {
  BoardArray boards(static_cast<const std::uint8_t*>(array.data()), array.shape(0), array.shape(1),
                    array.stride(0), array.stride(1));
  boards.column_bytes = array.itemsize();
  boards.is_signed = array.dtype().code == static_cast<std::uint8_t>(nb::dlpack::dtype_code::Int);
  return boards;
}

/// A row of the NumPy array that _evolve.py calls HISTORY.
struct HistoryRow {
  explicit HistoryRow(const Generation& from)
      : generation(from.number),
        best_fitness(fitness_of(from.best_conflicts)),
        mean_fitness(from.mean_fitness),
        worst_fitness(fitness_of(from.worst_conflicts)),
        diversity(from.diversity),
        best_conflicts(from.best_conflicts),
        worst_conflicts(from.worst_conflicts),
        entropy(from.entropy),
        distinct_boards(from.distinct_boards) {}

  std::uint64_t generation;
  double best_fitness;
  double mean_fitness;
  double worst_fitness;
  double diversity;
  std::uint64_t best_conflicts;
  std::uint64_t worst_conflicts;
  double entropy;
  std::uint64_t distinct_boards;
};

using commands::EvolveRequest;

using StartBoards =
    std::optional<nb::ndarray<const std::uint32_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>>;

/// `board` and `start` are what Python gave as objects, and not as files.
void parse_evolve(Job& job, const Flags& flags, const std::optional<Board>& board,
                  const StartBoards& start, EvolveRequest& request) {
  if (board) request.board = *board;
  if (start) request.options.start.assign(start->data(), start->data() + start->size());
  without_gil([&] {
    const commands::Arguments arguments = to_arguments(flags);
    request.table().store(arguments);
    request.reconcile(arguments, job);
  });
}

nb::object run_fields(EvolveResult result, const Board& board, std::uint64_t seed) {
  const nb::object fields = to_python(commands::evolve_json(result, seed));
  // The program has its exit code for these two.
  fields["stopped"] = result.outcome == EvolveOutcome::stopped;
  fields["impossible"] = result.outcome == EvolveOutcome::impossible;
  fields["best"] = to_array<std::int32_t>(std::move(result.best));
  fields["solutions"] = to_array<std::int32_t>(std::move(result.solutions));
  fields["board"] = board;
  return fields;
}

/// `on_generation` is None, or takes the bytes of a `HistoryRow`.
nb::object run_evolve(Job& job, const Flags& flags, const std::optional<Board>& board,
                      const StartBoards& start, bool keeps_history,
                      const nb::object& on_generation) {
  EvolveRequest request;
  parse_evolve(job, flags, board, start, request);
  std::vector<HistoryRow> history;
  if (const bool calls = !on_generation.is_none(); keeps_history || calls) {
    request.options.on_generation = [&, calls](const Generation& each) {
      const HistoryRow row(each);
      if (keeps_history) history.push_back(row);
      if (!calls) return;
      const nb::gil_scoped_acquire gil;
      on_generation(nb::bytes(reinterpret_cast<const char*>(&row), sizeof(row)));
    };
  }
  std::string unsaved;
  EvolveResult result = without_gil([&] { return request.run(job, unsaved); });
  return nb::make_tuple(run_fields(std::move(result), request.board, request.options.seed),
                        to_array<std::uint8_t>(std::move(history)), to_str(unsaved));
}

/// An `Evolution` with its history. A second thread that tries to use it is refused, since a
/// step can take hours and Ctrl-C could not end the wait.
class RecordedEvolution {
 public:
  RecordedEvolution(const Board& board, const EvolveOptions& options, bool keeps_history)
      : board_(board),
        seed_(options.seed),
        evolution_(board, keeps_history ? recording(options) : options) {}

  void step(Job& job, std::uint64_t generations) {
    exclusively([&] { evolution_->step(generations, job.begin("generations")); });
  }

  nb::object fields() {
    return run_fields(exclusively([&] { return evolution_->result(); }), board_, seed_);
  }

  nb::object history() {
    return to_array<std::uint8_t>(exclusively([&] { return history_; }));
  }

  nb::object population() {
    return to_array<std::int32_t>(exclusively([&] { return evolution_->population(); }));
  }

  void set_population(const AnyBoards& boards) {
    exclusively([&] { evolution_->set_population(view_of(boards)); });
  }

  nb::object settings() {
    return to_python(
        exclusively([&] { return genetic::run_settings({board_, evolution_->options()}); }));
  }

  void steer(const Flags& flags) {
    exclusively([&] {
      EvolveOptions options = evolution_->options();
      const commands::Arguments arguments = to_arguments(flags);
      commands::steering_options(options).store(arguments);
      commands::choose_survival(arguments, options.operators);
      evolution_->steer(options);
    });
  }

  void save(const std::filesystem::path& path) {
    exclusively([&] { evolution_->save(path); });
  }

  void load(Job& job, const std::filesystem::path& path) {
    exclusively([&] { evolution_->load(path, job.begin("bytes")); });
  }

 private:
  EvolveOptions recording(EvolveOptions options) {
    options.on_generation = [this](const Generation& each) { history_.emplace_back(each); };
    return options;
  }

  template <class Work>
  std::invoke_result_t<Work> exclusively(const Work& work) {
    return without_gil([&] {
      const std::unique_lock lock(mutex_, std::try_to_lock);
      if (!lock) throw std::runtime_error("another thread is using this Evolution");
      return work();
    });
  }

  Board board_;
  std::uint64_t seed_;
  std::mutex mutex_;
  std::vector<HistoryRow> history_;
  ProcessLocal<Evolution> evolution_;
};

/// With --checkpoint it takes that file's settings, and loads it.
std::unique_ptr<RecordedEvolution> make_evolution(Job& job, const Flags& flags,
                                                  const std::optional<Board>& board,
                                                  const StartBoards& start, bool keeps_history) {
  EvolveRequest request;
  parse_evolve(job, flags, board, start, request);
  EvolveOptions& options = request.options;
  const std::filesystem::path saved = std::exchange(options.checkpoint, {});
  if (!saved.empty()) static_cast<void>(read_checkpoint(saved));
  options.scale.max_evaluations.reset();
  options.control = job.begin("generations");
  auto made = without_gil(
      [&] { return std::make_unique<RecordedEvolution>(request.board, options, keeps_history); });
  if (!saved.empty()) made->load(job, saved);
  return made;
}

/// `job` is null for work too short to watch.
nb::object run_conflicts(Job* job, const AnyBoards& boards, const Flags& flags) {
  ConflictsOptions options{.control = job != nullptr ? job->begin("boards") : Control{}};
  if (!flags.empty()) commands::resource_options(options.resources).store(to_arguments(flags));
  // Signed, so that negating a score makes a fitness.
  return to_array<std::int64_t>(
      without_gil([&] { return conflicts(view_of(boards), options).conflicts; }));
}

}  // namespace

void bind_genetic(nb::module_& module) {
  module.def("evolve", run_evolve, nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(),
             nb::arg(), nb::arg().none());
  nb::class_<RecordedEvolution>(module, "Evolution")
      .def("step", &RecordedEvolution::step)
      .def("fields", &RecordedEvolution::fields)
      .def("history", &RecordedEvolution::history)
      .def("population", &RecordedEvolution::population)
      .def("settings", &RecordedEvolution::settings)
      .def("steer", &RecordedEvolution::steer)
      .def("save", &RecordedEvolution::save)
      .def("set_population", &RecordedEvolution::set_population);
  module.def("make_evolution", make_evolution, nb::arg(), nb::arg(), nb::arg().none(),
             nb::arg().none(), nb::arg());
  module.def("conflicts", run_conflicts, nb::arg().none(), nb::arg(), nb::arg());
}

}  // namespace nqueens::python
