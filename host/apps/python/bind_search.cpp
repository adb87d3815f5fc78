// solve and list.
#include <nlohmann/json.hpp>

#include <cstdint>

#include "host/apps/cli/search_flags.hpp"
#include "host/apps/python/bindings.hpp"
#include "host/apps/python/convert.hpp"
#include "host/apps/python/gil.hpp"
#include "host/apps/python/job.hpp"
#include "host/apps/python/keywords.hpp"
#include "host/apps/python/process_local.hpp"
#include "host/apps/python/solution_stream.hpp"
#include "host/support/huge_pages.hpp"

namespace nqueens::python {
namespace {

/// Cut short by a stop, since a billion rows take seconds.
std::vector<int> columns_of(const Placement& placement, const std::stop_token& stop) {
  std::vector<int> columns;
  reserve_huge(columns, placement.rows());
  for (int row = 0; row < placement.rows() && !stop.stop_requested(); ++row)
    columns.push_back(placement[row]);
  return columns;
}

nb::object run_solve(Job& job, const Board& board, const Keywords& keywords) {
  SolveOptions options = flags_from<cli::SolveFlags>(keywords).parse();
  options.control = job.control();
  const SolveResult result = without_gil([&] { return solve(board, options); });
  std::vector<int> columns =
      without_gil([&] { return columns_of(result.placement, options.control.stop); });
  const bool was_stopped =
      result.outcome == SolveOutcome::stopped || options.control.stop.stop_requested();
  const bool solved = result.outcome == SolveOutcome::solved && !was_stopped;
  const nb::object fields = to_python({{"solved", solved},
                                       {"complete", !was_stopped},
                                       {"method", to_string(result.method)},
                                       {"seed", result.seed ? Json(*result.seed) : Json()},
                                       {"seconds", result.seconds}});
  fields["columns"] = solved ? to_array<std::int32_t>(std::move(columns)) : nb::none();
  return fields;
}

using LocalStream = ProcessLocal<SolutionStream>;

LocalStream start_list(const Board& board, const Keywords& keywords) {
  return without_gil(
      [&] { return LocalStream(board, flags_from<cli::ListFlags>(keywords).parse()); });
}

nb::object take_solutions(const LocalStream& stream) {
  std::optional<std::vector<int>> columns = without_gil([&] { return stream->take(); });
  return columns ? to_array<std::int32_t>(std::move(*columns)) : nb::none();
}

}  // namespace

void bind_search(nb::module_& module) {
  module.def("solve", run_solve);
  nb::class_<LocalStream>(module, "SolutionStream")
      .def("take", take_solutions)
      .def_prop_ro("complete", [](const LocalStream& stream) { return stream->complete(); });
  module.def("start_list", start_list);
}

}  // namespace nqueens::python
