#include "host/engines/table.hpp"

#include <algorithm>
#include <vector>

#include "host/board/rules.hpp"
#include "host/engines/backtrack/engine.hpp"
#include "host/engines/backtrack/gpu_check.hpp"
#include "host/engines/backtrack/recount.hpp"
#include "host/engines/colour/engine.hpp"
#include "host/engines/colour/gpu_check.hpp"
#include "host/engines/constraint/engine.hpp"
#include "host/engines/join/engine.hpp"
#include "host/engines/reference/engine.hpp"
#include "host/engines/transfer/engine.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

constexpr BoardRule kAnyBoard{[](const Board& /*board*/) { return true; }, "any board"};

std::vector<RuleSet> with_half_turn(std::vector<RuleSet> rules) {
  rules.push_back(RuleSet::half_turn);
  return rules;
}

const EngineInfo* find_row(Engine engine) {
  const std::span<const EngineInfo> rows = engines_of_journals();
  const auto row = std::ranges::find(rows, engine, &EngineInfo::engine);
  return row == rows.end() ? nullptr : &*row;
}

}  // namespace

std::span<const EngineInfo> engines_of_journals() {
  static const std::vector<EngineInfo> kRows{
      {.engine = Engine::backtrack,
       .name = "backtrack",
       .boards = {fits_backtrack,
                  "boards up to 32 a side, or 37 for a torus, or 64 for up to 12 ordinary queens"},
       .rules = with_half_turn(selectable_rules()),
       .units = backtrack::number_of_units,
       .make = backtrack::make_engine,
       .check_gpu = backtrack::check_against_cpu,
       .audit = AuditInfo{"a plain search", backtrack::make_recount},
       .bench = {.quick_sizes = {12, 16, 20},
                 .sizes = {10, 12, 14, 16, 18, 20, 22, 24, 28, 32},
                 .time_share = 9,
                 .growth = 7.5,
                 .largest_with_quick_units = 27,
                 .make_cross_check = backtrack::make_cross_check},
       .selftest = {.largest_on_cpu = 16,
                    .gpu_sizes = {1, 3, 8, 13, 17, 18},
                    .emulated_gpu_sizes = {9}}},

      {.engine = Engine::colour,
       .name = "colour",
       .other_spelling = "color",
       .latest_numbering = colour::latest_numbering,
       .boards = {[](const Board& board) { return is_full_square(board) && fits_masks(board); },
                  "N queens on an N x N board, up to N=32"},
       .units = colour::number_of_units,
       .make = colour::make_engine,
       .check_gpu = colour::check_against_cpu,
       .audit = AuditInfo{"counting bit planes", colour::make_audit,
                          "searching the flipped board, with no table reused"},
       .bench = {.quick_sizes = {12, 16, 20},
                 .sizes = {10, 12, 14, 16, 18, 20, 22, 24, 28, 30, 32},
                 .time_share = 12,
                 .largest_whole = 17,
                 .growth = 4.6,
                 .largest_with_quick_units = 23,
                 .make_cross_check = colour::make_cross_check},
       .selftest = {.largest_on_cpu = 16,
                    .gpu_sizes = {1, 3, 8, 13, 17, 18},
                    .emulated_gpu_sizes = {9}}},

      {.engine = Engine::constraint,
       .name = "constraint",
       .boards = kAnyBoard,
       .rules = selectable_rules(),
       .units = constraint::number_of_units,
       .make = constraint::make_engine,
       .bench = {.quick_sizes = {10}, .sizes = {10, 12}, .largest = 16},
       .selftest = {.largest_on_cpu = 10}},

      {.engine = Engine::reference,
       .name = "reference",
       .boards = kAnyBoard,
       .rules = selectable_rules(),
       .units = reference::number_of_units,
       .make = reference::make_engine,
       .bench = {.quick_sizes = {10}, .sizes = {10, 12}, .largest = 16},
       .selftest = {.largest_on_cpu = 10}},

      {.engine = Engine::transfer,
       .name = "transfer",
       .boards = {is_narrow, "boards with a side of at most 8"},
       .units = transfer::number_of_units,
       .make = transfer::make_engine,
       .bench = {},
       .selftest = {.largest_on_cpu = kMaxNarrowSide}},

      {.engine = Engine::join,
       .name = "join",
       .begins_counts = false,
       .boards = {is_plain, "N queens on an empty N x N board"},
       .units = join::number_of_units,
       .make = join::make_engine,
       .check_gpu = backtrack::check_against_cpu,
       .audit = AuditInfo{"backtracking", join::make_recount},
       .bench = {},
       .selftest = {}},
  };
  return kRows;
}

std::span<const EngineInfo> all_engines() {
  const std::span<const EngineInfo> rows = engines_of_journals();
  return {rows.begin(), std::ranges::partition_point(rows, &EngineInfo::begins_counts)};
}

const EngineInfo& engine_info(Engine engine) {
  const EngineInfo* row = find_row(engine);
  if (row == nullptr) throw InputError("there is no such engine");
  return *row;
}

std::string_view to_string(Engine engine) {
  if (engine == Engine::symmetric) return "symmetric";
  const EngineInfo* row = find_row(engine);
  return row == nullptr ? "auto" : row->name;
}

bool can_run_on_gpus(Engine engine, const Board& board) {
  return std::ranges::any_of(engines_of_journals(), [&](const EngineInfo& row) {
    return (engine == Engine::automatic || engine == row.engine) && row.runs_on_gpus() &&
           row.takes(board);
  });
}

std::unique_ptr<CountEngine> make_engine(const Board& board, Engine engine,
                                         const CountOptions& options,
                                         std::optional<int> numbering) {
  const EngineInfo& info = engine_info(engine);
  return info.make(board, options, numbering.value_or(info.latest_numbering(board)));
}

}  // namespace nqueens
