// The worker's side of a pool: a short run, whose log is kept as a report.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <deque>
#include <random>
#include <utility>

#include "cuda/runtime/devices.hpp"
#include "host/count/count.hpp"
#include "host/count/pool/piece.hpp"
#include "host/engines/table.hpp"
#include "host/schedule/miscount_error.hpp"
#include "host/support/stopwatch.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::pool {
namespace {

class ReportLog final : public RecordLog {
 public:
  explicit ReportLog(Report& report) : report_(&report) {}

  void add(DeviceId id, const Device& device, const Record& record) override {
    report_of(id).device = device;
    unconfirmed_[id].push_back(record);
  }

  void confirm(DeviceId id, std::size_t records) override {
    for (; records > 0; --records, unconfirmed_[id].pop_front())
      report_of(id).checked.push_back(unconfirmed_[id].front());
  }

  void withdraw(DeviceId id, std::string_view /*why*/) override { unconfirmed_[id].clear(); }

  void withdraw_confirmed(DeviceId id, const Device& device, std::string_view why) override {
    report_of(id) = {device, {}, std::string(why)};
  }

 private:
  DeviceReport& report_of(DeviceId id) {
    unconfirmed_.resize(std::max(unconfirmed_.size(), id + 1));
    report_->devices.resize(unconfirmed_.size());
    return report_->devices[id];
  }

  Report* report_;
  std::vector<std::deque<Record>> unconfirmed_;  ///< By device.
};

/// A card that is left out may have counted earlier pieces, so it matters whether it is wrong.
void examine_refused_gpus(Engine engine, std::string_view refusals, Report& report) {
  if (refusals.find(" is refused") == std::string_view::npos) return;
  for (const GpuInfo& gpu : cuda::visible_gpus().gpus) {
    try {
      if (refusals.find(label(gpu) + " is refused") != std::string_view::npos)
        engine_info(engine).check_gpu(gpu.index);
    } catch (const MiscountError& error) {
      report.devices.push_back({device_of(gpu), {}, error.what(), true});
    } catch (const MachineError&) {
      continue;  // It gives no answer at all, as the report already says.
    }
  }
}

void run_piece(const Piece& piece, const std::stop_token& stop, Report& report) {
  const auto& [board, engine, numbering] = piece.header.run;
  CountOptions options;
  options.depth = piece.depth;
  options.resources = piece.resources;
  options.control.stop = stop;
  options.control.on_note = [&](std::string_view note) { report.notes.emplace_back(note); };
  options.journal_folder.emplace();  // So that CPU threads check themselves, as for a journal.
  Plan plan = plan_count(board, options, engine, numbering);
  if (plan.units != piece.header.units) throw MachineError("it numbers the units differently");

  ReportLog log(report);
  RunSetup setup{.policy = journal_policy(plan.units)};
  setup.policy.first_batch = std::random_device()() % setup.policy.recheck_interval;
  setup.policy.is_out_of_time = [&, watch = Stopwatch()] {
    return watch.seconds() > piece.seconds;
  };
  setup.observer.log = &log;
  static_cast<void>(run_plan(std::move(plan), piece.units, options.control, setup));
}

}  // namespace

std::string count_piece(std::string_view text, const std::stop_token& stop) {
  const Stopwatch watch;
  const Origin origin = this_origin();
  Report report;
  report.host = origin.host;
  std::optional<Piece> piece;
  try {
    run_piece(piece.emplace(parse_piece(text)), stop, report);
  } catch (const Error& error) {
    report.failure = error.what();
  }
  if (piece && engine_info(piece->header.run.engine).runs_on_gpus()) {
    examine_refused_gpus(piece->header.run.engine,
                         fmt::format("{} {}", report.failure, fmt::join(report.notes, " ")),
                         report);
  }
  std::erase_if(report.devices, [](const DeviceReport& each) {
    return each.checked.empty() && each.wrong_answer.empty();
  });
  for (DeviceReport& each : report.devices) {
    each.device.origin = origin;
    each.device.seconds_at_work = watch.seconds();
  }
  return to_text(report);
}

}  // namespace nqueens::pool
