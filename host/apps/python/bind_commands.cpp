// The commands whose whole result is their JSON and their text.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>

#include <string>
#include <utility>

#include "host/apps/python/bindings.hpp"
#include "host/apps/python/convert.hpp"
#include "host/apps/python/gil.hpp"
#include "host/apps/python/job.hpp"
#include "host/commands/count.hpp"
#include "host/commands/estimate.hpp"
#include "host/count/count.hpp"
#include "host/count/pool/piece_pool.hpp"

namespace nqueens::python {
namespace {

/// Python keeps no journal unasked, so it suggests one.
class CountWithAdvice final : public commands::CountCommand {
 public:
  explicit CountWithAdvice(pool::PiecePool* pool) : pool_(pool) {}

 protected:
  CountResult count_board(const Board& counted) override {
    const auto advise = [this, has_advised = false](bool is_long) mutable {
      if (is_long && !std::exchange(has_advised, true))
        options.control.note(
            "this is a long count; with a journal, one that is stopped can be resumed");
    };
    // A count that has a journal replaces `on_tick`.
    const RunSetup setup{.on_tick = advise};
    return pool_ != nullptr ? pool_->count(counted, options, setup)
                            : count_with(counted, options, setup);
  }

 private:
  pool::PiecePool* pool_;
};

template <class OnBoard, class... Extra>
nb::object run_on_board(Job& job, const Flags& flags, const Board& board, Extra... extra) {
  OnBoard command(extra...);
  command.board.give(board);
  return job.run(command, flags);
}

void bind_pool(nb::module_& module) {
  using pool::PiecePool;
  nb::class_<PiecePool>(module, "Pool")
      .def("__init__",
           [](PiecePool* self, const std::string& piece_time) {
             new (self) PiecePool(parse_duration("piece_time", piece_time));
           })
      .def("next_piece", &PiecePool::next_piece)
      .def("hand_in",
           [](PiecePool& self, pool::PieceId id, const std::string& slot, const std::string& text) {
             without_gil([&] { self.hand_in(id, slot, text); });
           })
      .def("report_lost", &PiecePool::report_lost);
  module.def("count_piece", [](Job& job, const std::string& text) {
    return without_gil([&] { return pool::count_piece(text, job.stop_token()); });
  });
}

}  // namespace

void bind_commands(nb::module_& module) {
  bind_pool(module);
  module.def("count", run_on_board<CountWithAdvice, pool::PiecePool*>, nb::arg(), nb::arg(),
             nb::arg(), nb::arg().none());
  module.def("estimate", run_on_board<commands::EstimateCommand>);
  for (const auto make : commands::kSelfContainedCommands) {
    module.def(std::string(make()->help().name).c_str(),
               [make](Job& job, const Flags& flags) { return job.run(*make(), flags); });
  }
}

}  // namespace nqueens::python
