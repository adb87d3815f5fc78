// `nqueens::audit`: recounts a random sample of a journal's records with the engine's independent
// recount, and reports those that differ.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <random>
#include <set>

#include "host/count/journal/reader.hpp"
#include "host/count/run.hpp"
#include "host/engines/table.hpp"
#include "host/support/stopwatch.hpp"
#include "host/support/timed_stop.hpp"
#include "host/system/resources.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/journal.hpp"

namespace nqueens {
namespace {

/// A partial Fisher-Yates shuffle. The sample is in random order, so an audit that is stopped early
/// has still seen a fair one. `std::shuffle` would give a seed different samples with different
/// standard libraries.
std::vector<Record> draw_sample(std::vector<Record> records, std::uint64_t sample,
                                std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const std::size_t drawn = std::min<std::uint64_t>(sample, records.size());
  for (std::size_t i = 0; i < drawn; ++i) {
    std::swap(records[i], records[i + (random() % (records.size() - i))]);
  }
  records.resize(drawn);
  return records;
}

/// Throws `InputError` if the engine has no recount.
const AuditInfo& audit_info(Engine engine) {
  if (const std::optional<AuditInfo>& info = engine_info(engine).audit) return *info;
  std::vector<std::string_view> names;
  for (const EngineInfo& info : all_engines()) {
    if (info.audit) names.push_back(info.name);
  }
  throw InputError(fmt::format("only {} and {} journals can be audited",
                               fmt::join(names.begin(), names.end() - 1, ", "), names.back()));
}

}  // namespace

AuditResult audit(const std::filesystem::path& journal, const AuditOptions& options) {
  const Stopwatch watch;
  const TimedStop stop(options.control.stop, options.time_limit_seconds);
  CountOptions count_options{.resources = options.resources,
                             .time_limit_seconds = options.time_limit_seconds};
  validate_time_limit(options.time_limit_seconds);
  validate(options.resources);
  if (options.sample == 0) throw InputError("the sample must be at least 1 record, not 0");
  journal::ParsedJournal parsed = journal::read(journal, options.control);
  if (!parsed.run || parsed.records.empty()) {
    throw InputError(fmt::format("'{}' has no records to audit", journal.string()));
  }
  const auto [board, engine] = *parsed.run;
  const AuditInfo& info = audit_info(engine);
  AuditResult result{.board = board,
                     .engine = engine,
                     .seed = options.seed ? *options.seed : std::random_device()(),
                     .records_total = parsed.records.size()};
  for (const Record& record : parsed.records) result.units_total += record.units.size;
  const std::vector<Record> sample =
      draw_sample(std::move(parsed.records), options.sample, result.seed);

  // Each record is a count of its own, which would repeat the same notes.
  std::set<std::string, std::less<>> notes_shown;
  count_options.control = {
      .on_progress =
          [&](const Progress&) {
            if (!options.control.on_progress) return;
            options.control.on_progress({result.records_checked, sample.size(), watch.seconds()});
          },
      .on_note =
          [&](std::string_view note) {
            if (notes_shown.emplace(note).second) options.control.note(note);
          },
      .stop = stop.token()};
  for (const Record& record : sample) {
    const auto recount = info.make_recount(board, record.units, count_options);
    const std::array all{UnitRange{0, recount->units()}};
    const WorkTotals recounted =
        run_plan(plan_engines(*recount, *recount, count_options), all, count_options.control);
    if (recounted.units < recount->units()) break;
    ++result.records_checked;
    result.units_checked += record.units.size;
    result.solutions_checked += record.solutions;
    if (recounted.solutions != record.solutions) {
      result.disagreements.push_back(
          {{record.units.first, record.units.size}, record.solutions, recounted.solutions});
    }
  }
  result.complete = result.records_checked == sample.size();
  result.seconds = watch.seconds();
  return result;
}

}  // namespace nqueens
