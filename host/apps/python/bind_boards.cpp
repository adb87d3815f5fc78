// Boards, and checking and drawing placements on them.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nlohmann/json.hpp>

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "host/apps/python/bindings.hpp"
#include "host/apps/python/convert.hpp"
#include "host/apps/python/gil.hpp"
#include "host/apps/python/job.hpp"
#include "host/board/board_text.hpp"
#include "host/board/judge.hpp"
#include "host/board/rules.hpp"
#include "host/commands/board_options.hpp"
#include "host/commands/verify.hpp"
#include "host/support/stop.hpp"
#include "nqueens/draw.hpp"

namespace nqueens::python {
namespace {

using SquarePairs = std::vector<std::pair<int, int>>;
using ColumnArray = nb::ndarray<const std::int32_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

std::vector<Square> to_squares(const SquarePairs& pairs) {
  std::vector<Square> squares;
  squares.reserve(pairs.size());
  for (const auto& [row, column] : pairs) squares.push_back({row, column});
  return squares;
}

SquarePairs to_pairs(const std::vector<Square>& squares) {
  SquarePairs pairs;
  pairs.reserve(squares.size());
  for (const auto& [row, column] : squares) pairs.emplace_back(row, column);
  return pairs;
}

Board make_board(int rows, int columns, std::optional<int> queens, const SquarePairs& fixed,
                 const SquarePairs& blocked, const std::string& rules) {
  return checked(
      {rows, columns, queens, to_squares(fixed), to_squares(blocked), parse_rules("rules", rules)});
}

Board from_text(const std::string& text) {
  return checked(board_from_text(text).value_or(Board{0, 0}));
}

Board run_read_board(Job& job, const std::filesystem::path& size_or_file) {
  return without_gil([&] {
    return checked(
        commands::read_size_or_file(size_or_file, kMaxBoardSide, job, job.begin("bytes")));
  });
}

Placement to_placement(const Board& board, const ColumnArray& columns) {
  return {{columns.data(), columns.data() + columns.size()}, board.columns};
}

nb::object run_verify(Job& job, const Board& board, const ColumnArray& columns, int base) {
  try {
    const Verdict verdict =
        without_gil([&] { return judge(board, to_placement(board, columns), job.stop_token()); });
    Json json = commands::verdict_json(verdict, base);
    json["valid"] = verdict.valid();
    return to_python(json);
  } catch (const Stopped&) {
    return nb::none();
  }
}

nb::object run_verify_file(Job& job, const Flags& flags, std::optional<Board> board) {
  commands::VerifyRequest request;
  request.table().store(to_arguments(flags));
  request.options.board = std::move(board);
  const VerifyResult result = without_gil([&] { return request.run(job); });
  return result.complete ? to_python(commands::verify_json(result)) : nb::none();
}

std::string draw_svg(const Board& board, const std::vector<ColumnArray>& placements, int base) {
  std::vector<Picture> pictures;
  pictures.reserve(placements.size());
  for (const ColumnArray& columns : placements)
    pictures.push_back({board, queens_of(to_placement(board, columns))});
  return to_svg(pictures, base);
}

}  // namespace

void bind_boards(nb::module_& module) {
  nb::class_<Board>(module, "Board")
      .def_ro("rows", &Board::rows)
      .def_ro("columns", &Board::columns)
      .def_prop_ro("rules", [](const Board& board) { return std::string(to_string(board.rules)); })
      .def_prop_ro("text", [](const Board& board) { return to_text(board); })
      .def_prop_ro("queens", &Board::queens_wanted)
      .def_prop_ro("fixed", [](const Board& board) { return to_pairs(board.fixed); })
      .def_prop_ro("blocked", [](const Board& board) { return to_pairs(board.blocked); });
  module.def("make_board", make_board);
  module.def("board_from_text", from_text);
  module.def("read_board", run_read_board);
  module.def("verify", run_verify);
  module.def("verify_file", run_verify_file);
  module.def("to_svg", draw_svg);
}

}  // namespace nqueens::python
