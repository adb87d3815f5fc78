#include "host/commands/count.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>

#include "host/commands/count_sequence.hpp"
#include "host/engines/count_options.hpp"
#include "host/engines/table.hpp"
#include "host/support/numbers.hpp"

namespace nqueens::commands {
namespace {

Parser<Engine> engine_name() {
  std::vector engines{Engine::automatic};
  for (const EngineInfo& info : all_engines()) engines.push_back(info.engine);
  Parser<Engine> parser = one_of(engines);
  // It also takes names that the help does not list.
  parser.parse = [listed = parser.parse](std::string_view what, std::string_view text) {
    for (const EngineInfo& info : engines_of_journals()) {
      if (info.is_called(fold_name(text))) return info.engine;
    }
    return listed(what, text);
  };
  return parser;
}

Shard parse_shard(std::string_view what, std::string_view text) {
  if (const std::optional<Shard> shard = shard_from_text(text)) return *shard;
  throw InputError(fmt::format(
      "{} must be I/M, such as 3/40 or 1..3/40, with I from 1 to M and M at most {}, not '{}'",
      what, kMaxShards, text));
}

Json count_json(const Board& board, const CountOptions& options, const CountResult& result) {
  Json json = board_json(board);
  json.update({{"count", to_string(result.total)},
               {"complete", result.complete},
               {"engine", to_string(result.engine)},
               {"numbering", result.numbering},
               {"backend", to_string(result.backend)},
               {"seconds", result.seconds},
               {"units_done", result.units_done},
               {"units_total", result.units_total}});
  if (options.unique) json["unique"] = count_or_null(result.unique);
  if (options.shard.count > 1) json["shard"] = to_string(options.shard);
  if (options.symmetry) json["symmetry"] = to_string(*options.symmetry);
  return json;
}

std::string why_unfinished(const CountOptions& options, const CountResult& result) {
  if (result.units_total == 0 && (options.journal || !options.reuse.empty()))
    return "stopped while reading the journal; the same command resumes";
  if (result.units_done == result.units_total) {
    return fmt::format(
        "stopped while counting the symmetric solutions for --unique. Without it, the count is {}",
        result.total);
  }
  return fmt::format("stopped before the end, with {} of {} units done{}", result.units_done,
                     result.units_total,
                     options.journal || result.kept_journal ? "; the same command resumes" : "");
}

}  // namespace

OptionTable EngineOptions::table(Engine& engine) {
  return {option("--engine", engine, engine_name(), "The search to use; auto is the fastest"),
          option("--depth", depth_, unparsed(ValueKind::whole, "D"),
                 "Queens in each backtrack prefix, from 1 to N (default: the fastest)")};
}

std::optional<int> EngineOptions::depth_for(const Board& board) const {
  if (!depth_) return std::nullopt;
  return parse_in_range("--depth", *depth_, 1, std::max(1, board.queens_wanted()));
}

Help CountCommand::help() const {
  return {"count", "Count the solutions of a board, or of a range of them", R"(
  nqueens count 16
  nqueens count 12 --unique
  nqueens count 0..16
  nqueens count 8 --queens 1..8
  nqueens count 1..8x1..8
  nqueens count 3x100
  nqueens count 19 --rules toroidal
  nqueens count 20 --symmetry half-turn
  nqueens count --board puzzle.param
  nqueens count 22 --backend cuda --devices 0,2 --json
  nqueens count 25 --journal 25.journal --time-limit 12h
  nqueens count 26 --shard 3/40 --journal 26-3.journal
  nqueens count 26 --shard 5/80 --journal 26-5of80.journal --reuse 26-3.journal)"};
}

OptionTable CountCommand::table() {
  return {board.table(),
          flag("--unique", options.unique,
               "Count up to rotation, reflection and, on a torus, translation"),
          option("--symmetry", options.symmetry,
                 one_of<Rotation>({Rotation::half_turn, Rotation::quarter_turn}),
                 "Count only the solutions that this turn leaves unchanged"),
          option("--journal", options.journal, file(),
                 "Keep finished work in this file, and resume from it"),
          files("--reuse", "JOURNAL", options.reuse,
                "Take the engine, numbering and finished work of these, which stay unchanged"),
          option("--shard", options.shard, Parser<Shard>{ValueKind::shard, "I/M", parse_shard},
                 "Count only part I of M, or parts such as 1..3/40; it needs a journal"),
          engine_.table(options.engine),
          time_limit_option(options.time_limit_seconds),
          resource_options(options.resources)};
}

std::optional<std::string> CountCommand::find_operand(Arguments& arguments) const {
  const auto reused = arguments.find("--reuse");
  if (reused == arguments.end() || arguments.contains("BOARD") || arguments.contains("--board"))
    return {};
  std::vector<std::string>& values = reused->second;
  // The first value is always the flag's own.
  const auto size = std::find_if(values.rbegin(), values.rend() - 1, is_board_size);
  if (size == values.rend() - 1) return {};
  arguments["BOARD"] = {*size};
  values.erase(size.base() - 1);
  return {};
}

Exit CountCommand::run(Console& console) {
  options.control = console.begin("units", options.time_limit_seconds);
  if (options.symmetry) board.allow_side(max_side_with(*options.symmetry));
  if (board.has_range()) {
    const std::vector<NumberedBoard> boards = board.read_range(console, options.control);
    options.depth = engine_.depth_for(boards.back().board);
    return count_sequence(boards, options, console);
  }
  const Board counted = read_board(console);
  options.depth = engine_.depth_for(counted);
  const CountResult result = count_board(counted);
  console.show([&] { return count_json(counted, options, result); },
               [&] { return total_line(result); });
  if (!result.complete) return report_stop(console, why_unfinished(options, result));
  if (options.shard.count > 1) {
    options.control.note(fmt::format(
        "this is only a part: shard {} by the {} engine, numbering {}. 'nqueens merge' adds up the "
        "shards' journals",
        to_string(options.shard), to_string(result.engine), result.numbering));
  }
  delete_kept_journal(result);
  return Exit::done;
}

Json count_or_null(std::optional<Uint128> count) {
  return count ? Json(to_string(*count)) : Json();
}

void delete_kept_journal(const CountResult& result) {
  std::error_code ignored;  // One that stays only gives the same answer again, at once.
  if (result.kept_journal) std::filesystem::remove(*result.kept_journal, ignored);
}

}  // namespace nqueens::commands
