// solve, list, sample and heatmap.
#include <nlohmann/json.hpp>

#include <cstdint>

#include "host/apps/python/bindings.hpp"
#include "host/apps/python/convert.hpp"
#include "host/apps/python/gil.hpp"
#include "host/apps/python/job.hpp"
#include "host/apps/python/process_local.hpp"
#include "host/apps/python/solution_stream.hpp"
#include "host/board/rules.hpp"
#include "host/commands/search.hpp"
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

nb::object run_solve(Job& job, const Flags& flags, const Board& given) {
  commands::SolveRequest request;
  request.table().store(to_arguments(flags));
  const Board board = request.board.adjusted(given);
  request.options.control = job.begin("rows");
  SolveResult result = without_gil([&] { return solve(board, request.options); });
  std::vector<int> columns =
      without_gil([&] { return columns_of(result.placement, job.stop_token()); });
  if (job.is_stopped()) result.outcome = SolveOutcome::stopped;
  const nb::object fields = to_python(commands::solve_json(result));
  fields["board"] = checked(board);
  fields["columns"] = result.outcome == SolveOutcome::solved
                          ? to_array<std::int32_t>(std::move(columns))
                          : nb::none();
  return fields;
}

using LocalStream = ProcessLocal<SolutionStream>;

LocalStream start_list(const Flags& flags, const Board& given) {
  commands::ListRequest request;
  request.table().store(to_arguments(flags));
  return without_gil([&] { return LocalStream(request.board.adjusted(given), request.options); });
}

nb::object take_solutions(const LocalStream& stream) {
  std::optional<std::vector<int>> columns = without_gil([&] { return stream->take(); });
  return columns ? to_array<std::int32_t>(std::move(*columns)) : nb::none();
}

nb::object run_sample(Job& job, const Flags& flags, const Board& given) {
  commands::SampleRequest request;
  request.table().store(to_arguments(flags));
  const Board board = request.board.adjusted(given);
  request.options.control = job.begin("solutions");
  SampleResult result = without_gil([&] { return sample(board, request.options); });
  const nb::object fields = to_python(commands::sample_json(result));
  fields["board"] = checked(board);
  fields["solutions"] = to_array<std::int32_t>(std::move(result.columns));
  return fields;
}

nb::object run_heatmap(Job& job, const Flags& flags, const Board& given) {
  commands::HeatmapRequest request;
  request.table().store(to_arguments(flags));
  request.options.control = job.begin("steps");
  HeatmapResult map =
      without_gil([&] { return heatmap(request.board.adjusted(given), request.options); });
  if (!map.complete) return to_str(commands::kNoHeatmap);
  const nb::object fields = to_python({{"exact", map.exact},
                                       {"total", map.exact ? Json(map.solutions) : Json()},
                                       {"seconds", map.seconds}});
  fields["svg"] = to_str(heatmap_as_svg(map));
  fields["counts"] = map.exact ? to_array<std::int64_t>(std::move(map.counts)) : nb::none();
  fields["errors"] = map.exact ? nb::none() : to_array<double>(std::move(map.errors));
  fields["shares"] = to_array<double>(std::move(map.shares));
  return fields;
}

}  // namespace

void bind_search(nb::module_& module) {
  module.def("solve", run_solve);
  nb::class_<LocalStream>(module, "SolutionStream")
      .def("take", take_solutions)
      .def_prop_ro("complete", [](const LocalStream& stream) { return stream->complete(); });
  module.def("start_list", start_list);
  module.def("sample", run_sample);
  module.def("heatmap", run_heatmap);
}

}  // namespace nqueens::python
