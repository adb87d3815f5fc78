#include "host/genetic/evolve/checkpoint.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "host/board/conflicts.hpp"
#include "host/board/rules.hpp"
#include "host/genetic/evolve/genomes.hpp"
#include "host/genetic/evolve/run_identity.hpp"
#include "host/support/checksum.hpp"
#include "host/support/files.hpp"
#include "host/support/json.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::genetic {
namespace {

static_assert(std::endian::native == std::endian::little, "genes are saved as they are in memory");

constexpr int kCheckpointVersion = 2;
constexpr std::size_t kMaxHeaderBytes = 4096;

/// Version 1 had no board, restarts, solutions, limits or count of trials.
void upgrade_from_version_1(Json& header) {
  Json& run = header.at("run");
  run.update({{"restart_after", 0},
              {"clones", true},
              {"solutions", nullptr},
              {"generations", nullptr},
              {"max_evaluations", nullptr}});
  const auto number = [](const Json& value) { return value.get<std::uint64_t>(); };
  const std::uint64_t each = number(run.at("population")) +
                             (number(header.at("generation")) * number(run.at("offspring")));
  header["evaluations"] = number(run.at("islands")) * each;
  for (const char* key :
       {"trials", "solutions_found", "last_solution_in", "start", "fixed", "blocked"})
    header[key] = 0;
}

}  // namespace

void require_checkpoint_file(const std::filesystem::path& path) {
  if (path == "-" || is_stream(path))
    throw InputError(fmt::format("a checkpoint needs a file of its own, not '{}'", path.string()));
  require_replaceable({{path, kCheckpointFile}});
}

bool is_checkpoint(const std::filesystem::path& path) {
  std::error_code missing;
  std::string start;
  if (path != "-" && std::filesystem::is_regular_file(path, missing))
    InputFile(path).append_to(start, kCheckpointStart.size());
  return kCheckpointFile.matches(start);
}

CheckpointReader::CheckpointReader(const std::filesystem::path& path) : input_(path) {
  if (!is_checkpoint(path))
    throw InputError(fmt::format("'{}' is not a checkpoint", path.string()));
  try {
    read_header();
  } catch (const Json::exception&) {
    refuse_as_damaged("its first line lacks a field");
  }
  saved_.options.checkpoint = path;
}

void CheckpointReader::read_header() {
  std::string line;
  while (!line.ends_with('\n')) {
    if (line.size() == kMaxHeaderBytes) refuse_as_damaged("its first line has no end");
    line += read_bytes(1);
  }
  line.pop_back();
  const std::optional<std::string_view> text = without_checksum(0, line);
  if (!text) refuse_as_damaged("its first line fails its checksum");
  Json header = Json::parse(text->substr(kCheckpointStart.size()));
  if (header.at("version").get_to(version_) > kCheckpointVersion) {
    throw InputError(fmt::format("'{}' is a checkpoint from a later release; upgrade to resume it",
                                 input_.name()));
  }
  if (version_ == 1) upgrade_from_version_1(header);
  auto& [board, options, so_far, solutions_found] = saved_;
  options = options_of(header.at("run"));
  header.at("generation").get_to(so_far.generation);
  header.at("best_conflicts").get_to(so_far.best_conflicts);
  header.at("mean_fitness").get_to(so_far.mean_fitness);
  header.at("evaluations").get_to(so_far.evaluations);
  header.at("trials").get_to(so_far.trials);
  header.at("solutions_found").get_to(solutions_found);
  header.at("last_solution_in").get_to(last_solution_in_);
  header.at("start").get_to(start_checksum_);
  board = Board::square(header["run"].at("n").get<int>());
  board.fixed = read_values<Square>(header.at("fixed").get<std::uint32_t>());
  board.blocked = read_values<Square>(header.at("blocked").get<std::uint32_t>());
  if (version_ > 1) require_checksum("its board fails its checksum");
  validate_run(board, options);
  board = checked(std::move(board));
  if (solutions_found > options.solutions.value_or(0))
    refuse_as_damaged("it has too many solutions");
}

void CheckpointReader::require_run(const RunPlan& plan) const {
  const auto refuse = [&](const std::string& difference) {
    return InputError(
        fmt::format("'{}' is the checkpoint of another run: {}; give the same "
                    "settings to resume it, or choose another file",
                    input_.name(), difference));
  };
  const RunPlan own(saved_.board, saved_.options);
  const Json stored = run_identity(own);
  const Json identity = run_identity(plan);
  for (const auto& [setting, value] : identity.items()) {
    if (stored[setting] != value)
      throw refuse(
          fmt::format("its {} is {}, not {}", setting, stored[setting].dump(), value.dump()));
    if (setting == "n" && own.board != plan.board)
      throw refuse("it has other fixed queens or blocked squares");
  }
  if (!plan.options.start.empty() && plan.start_checksum() != start_checksum_)
    throw refuse("it had another start");
}

bool CheckpointReader::load(IslandModel& model, const std::stop_token& stop) {
  const auto n = static_cast<std::size_t>(saved_.board.rows);
  const std::size_t islands = saved_.options.islands;
  RunState state{.result = saved_.so_far,
                 .last_solution_in = last_solution_in_,
                 .start_checksum = start_checksum_};
  state.result.best = read_values<std::uint32_t>(n);
  if (version_ > 1) model.islands().histories() = read_values<IslandHistory>(islands);
  const std::vector<std::uint32_t> solutions =
      read_values<std::uint32_t>(saved_.solutions_found * n);
  for (std::size_t first = 0; first < solutions.size() && !stop.stop_requested(); first += n)
    state.solutions.add(std::span(solutions).subspan(first, n));
  Populations& populations = model.islands().populations();
  const Layout layout = genome_layout(n);
  const bool is_whole = for_each_piece(
      islands * saved_.options.scale.population, layout, [&](std::size_t first, std::size_t bytes) {
        const std::string genomes = read_bytes(bytes);
        if (first_invalid_genome(std::as_bytes(std::span(genomes)), layout, saved_.board.fixed))
          refuse_as_damaged("a board is not a permutation with the fixed queens");
        populations.write_genomes(first, std::as_bytes(std::span(genomes)));
        return !stop.stop_requested();
      });
  if (!is_whole) return false;
  require_checksum("its boards fail their checksum");
  if (std::string more; input_.append_to(more, 1) > 0) refuse_as_damaged("it goes on past its end");
  populations.rescore(1, stop);
  if (stop.stop_requested()) return false;
  model.state() = std::move(state);
  return true;
}

std::string CheckpointReader::read_bytes(std::size_t count) {
  constexpr std::size_t kMaxBytesAtOnce = std::size_t{1} << 24;
  std::string bytes;
  while (bytes.size() < count) {
    if (input_.append_to(bytes, std::min(count - bytes.size(), kMaxBytesAtOnce)) == 0)
      refuse_as_damaged("it is cut short");
  }
  checksum_ = checksum(checksum_, bytes);
  return bytes;
}

template <class Value>
std::vector<Value> CheckpointReader::read_values(std::size_t count) {
  const std::string bytes = read_bytes(count * sizeof(Value));
  std::vector<Value> values(count);
  std::ranges::copy(std::as_bytes(std::span(bytes)),
                    std::as_writable_bytes(std::span(values)).begin());
  return values;
}

void CheckpointReader::require_checksum(std::string_view otherwise) {
  const std::uint32_t expected = checksum_;
  if (read_values<std::uint32_t>(1).front() != expected) refuse_as_damaged(otherwise);
}

void CheckpointReader::refuse_as_damaged(std::string_view why) const {
  throw InputError(
      fmt::format("'{}' is a damaged checkpoint: {}. Restore a copy, or move it to start again",
                  input_.name(), why));
}

void save_checkpoint(const std::filesystem::path& path, const RunPlan& plan, IslandModel& model,
                     const std::function<void()>& check) {
  const auto& [so_far, solutions, last_solution_in, start_checksum] = model.state();
  require_conflicts(so_far.best, so_far.best_conflicts, plan.board);
  const Json header{{"version", kCheckpointVersion},
                    {"run", stored_settings(plan)},
                    {"generation", so_far.generation},
                    {"best_conflicts", so_far.best_conflicts},
                    {"mean_fitness", so_far.mean_fitness},
                    {"evaluations", so_far.evaluations},
                    {"trials", so_far.trials},
                    {"solutions_found", solutions.size()},
                    {"last_solution_in", last_solution_in},
                    {"start", start_checksum},
                    {"fixed", plan.board.fixed.size()},
                    {"blocked", plan.board.blocked.size()}};
  const std::span<const std::uint32_t> best = so_far.best;
  const std::span<const std::uint32_t> found = solutions.columns();
  check();
  write_file_with(path, [&](OutputFile& file) {
    std::uint32_t sum = 0;
    const auto write = [&](std::string_view bytes) {
      sum = checksum(sum, bytes);
      file.write(bytes);
    };
    const auto write_checksum = [&] {
      const std::uint32_t value = sum;
      write(bytes_of(std::span(&value, 1)));
    };
    write(with_checksum(0, std::string(kCheckpointStart) + header.dump()) + '\n');
    write(bytes_of(std::span(plan.board.fixed)));
    write(bytes_of(std::span(plan.board.blocked)));
    write_checksum();
    write(bytes_of(best));
    write(bytes_of(std::span(model.islands().histories())));
    write(bytes_of(found));
    std::vector<std::byte> genomes;
    for_each_piece(plan.individuals(), genome_layout(best.size()),
                   [&](std::size_t first, std::size_t bytes) {
                     genomes.resize(bytes);
                     model.islands().populations().read_genomes(first, genomes);
                     write(bytes_of(std::span(genomes)));
                     return true;
                   });
    write_checksum();
    // A large save takes minutes, in which another run may have taken the name.
    file.sync();
    check();
  });
}

}  // namespace nqueens::genetic

namespace nqueens {

SavedRun read_checkpoint(const std::filesystem::path& path) {
  return genetic::CheckpointReader(path).saved();
}

}  // namespace nqueens
