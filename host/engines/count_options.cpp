#include "host/engines/count_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "host/board/rules.hpp"
#include "host/engines/table.hpp"
#include "host/support/numbers.hpp"
#include "host/system/gpus.hpp"
#include "host/system/resources.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

constexpr int kMaxQuarterTurnSide = 64;

void validate_symmetry(Rotation rotation, const Board& board, const CountOptions& options) {
  if (board.rules != RuleSet::queen)
    throw InputError("a symmetry goes only with the rules of ordinary queens");
  if (rotation == Rotation::quarter_turn && board.rows != board.columns) {
    throw InputError(
        fmt::format("a quarter turn needs a square board, not {}x{}", board.rows, board.columns));
  }
  if (rotation == Rotation::half_turn && is_plain(board)) return;
  if (options.journal || !options.reuse.empty() || options.shard.count > 1 ||
      options.engine != Engine::automatic || requires_gpus(options.resources)) {
    throw InputError(
        "these symmetric solutions have a search of their own, on the CPU; leave out any journal, "
        "shard, engine or GPU");
  }
}

void validate_size(const Board& board, std::optional<Rotation> symmetry) {
  if (!symmetry || !is_plain(board)) {
    if (!is_narrow(board)) require_searchable(board, "count");
  } else if (const int most = max_side_with(*symmetry); board.rows > most) {
    throw InputError(fmt::format("with a {}, count takes N from 1 to {}, not {}",
                                 to_string(*symmetry), most, board.rows));
  }
}

void validate_engine(const EngineInfo& info, const Board& board) {
  if (!info.knows(board.rules)) {
    std::vector<std::string_view> others;
    for (const EngineInfo& other : all_engines()) {
      if (other.knows(board.rules)) others.push_back(other.name);
    }
    throw InputError(fmt::format("the {} engine does not take {} rules; choose auto, {}", info.name,
                                 to_string(board.rules), fmt::join(others, ", ")));
  }
  if (!info.takes(board)) {
    throw InputError(fmt::format("the {} engine takes only {}, not {}; choose auto", info.name,
                                 info.boards.description, describe(board)));
  }
}

}  // namespace

bool is_valid(Shard shard) {
  return shard.index >= 1 && shard.index <= shard.count && shard.count <= kMaxShards &&
         shard.parts >= 1 && shard.parts <= shard.count - shard.index + 1;
}

std::optional<Shard> shard_from_text(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) return std::nullopt;
  const std::string_view range = text.substr(0, slash);
  const std::size_t dots = range.find("..");
  const auto number = [](std::string_view digits) {
    return static_cast<int>(
        std::min<std::uint64_t>(parse_whole_number(digits).value_or(0), kMaxShards + 1));
  };
  const int first = number(range.substr(0, dots));
  const int last = dots == std::string_view::npos ? first : number(range.substr(dots + 2));
  const Shard shard{first, number(text.substr(slash + 1)), last - first + 1};
  return is_valid(shard) ? std::optional(shard) : std::nullopt;
}

int max_side_with(Rotation symmetry) {
  return symmetry == Rotation::half_turn ? piece_of(RuleSet::half_turn).max_side
                                         : kMaxQuarterTurnSide;
}

Board as_counted(Board board, const CountOptions& options) {
  if (options.symmetry == Rotation::half_turn && is_plain(board)) board.rules = RuleSet::half_turn;
  return board;
}

Board validated(const Board& board, const CountOptions& options) {
  validate_size(board, options.symmetry);
  Board counted = as_counted(checked(board), options);
  if (options.engine != Engine::automatic) validate_engine(engine_info(options.engine), counted);
  const int max_depth = std::max(1, board.queens_wanted());
  if (const int depth = options.depth.value_or(1); depth < 1 || depth > max_depth) {
    throw InputError(
        fmt::format("depth must be a whole number from 1 to {}, not {}", max_depth, depth));
  }
  const Shard shard = options.shard;
  if (!is_valid(shard)) {
    throw InputError(fmt::format("a shard must be I/M, with I from 1 to M and M at most {}, not {}",
                                 kMaxShards, to_string(shard)));
  }
  if (options.unique && shard.count > 1) {
    throw InputError("a shard has no unique count; ask for that when merging the shards");
  }
  if (options.symmetry) validate_symmetry(*options.symmetry, board, options);
  validate_time_limit(options.time_limit_seconds);
  validate(options.resources);
  return counted;
}

void require_can_begin(Engine engine) {
  if (engine == Engine::automatic || engine_info(engine).begins_counts) return;
  throw InputError(fmt::format(
      "the {0} engine only finishes a stored {0} journal, and cannot begin a count; leave out "
      "--engine to get the fastest",
      to_string(engine)));
}

}  // namespace nqueens
