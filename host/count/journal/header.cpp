#include "host/count/journal/header.hpp"

#include <fmt/format.h>

#include <vector>

#include "host/board/board_text.hpp"
#include "host/board/rules.hpp"
#include "host/engines/count_options.hpp"
#include "host/engines/table.hpp"
#include "host/support/checksum.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::journal {

std::string RunIdentity::describe() const {
  return fmt::format("{} by the {} engine, numbering {}", nqueens::describe(board),
                     to_string(engine), numbering);
}

std::string RunIdentity::text() const {
  return to_text(board, fmt::format(" engine={} numbering={}", to_string(engine), numbering));
}

std::vector<RunIdentity> known_runs(const Board& board) {
  std::vector<RunIdentity> runs;
  for (const EngineInfo& info : engines_of_journals()) {
    if (!info.takes(board)) continue;
    for (int numbering = 1; numbering <= info.latest_numbering(board); ++numbering) {
      runs.push_back({board, info.engine, numbering});
    }
  }
  return runs;
}

std::string header_line(const Header& header) {
  return with_checksum(0, fmt::format("{}{} {} units={} shard={}", kMagic, header.version,
                                      header.run.text(), header.units, to_string(header.shard)));
}

std::optional<Header> parse_header(std::string_view line) {
  std::optional<Board> board = board_from_text(line);
  const auto units = numbers_in<std::uint64_t>(line, " units=");
  const auto shard = shard_from_text(field_in(line, " shard="));
  const std::uint64_t version = version_in(line).value_or(0);
  if (version < 1 || version > kVersion || !board || units.size() != 1 || !shard) {
    return std::nullopt;
  }
  Header header{.run = {}, .units = units[0], .shard = *shard, .version = version};
  CountOptions options{.shard = header.shard};
  if (board->rules == RuleSet::half_turn) {
    board->rules = RuleSet::queen;
    options.symmetry = Rotation::half_turn;
  }
  try {
    header.run.board = validated(*board, options);
  } catch (const InputError&) {
    return std::nullopt;
  }
  // Find the run by formatting the header again, which also checks every other character.
  for (const RunIdentity& run : known_runs(header.run.board)) {
    header.run = run;
    if (header_line(header) == line) return header;
  }
  return std::nullopt;
}

std::optional<std::uint64_t> version_in(std::string_view line) {
  if (!line.starts_with(kMagic)) return std::nullopt;
  const std::vector<std::uint64_t> numbers = numbers_in<std::uint64_t>(line, kMagic);
  return numbers.empty() ? std::nullopt : std::optional(numbers.front());
}

}  // namespace nqueens::journal
