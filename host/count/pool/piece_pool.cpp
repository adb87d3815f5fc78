#include "host/count/pool/piece_pool.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "host/count/count.hpp"
#include "host/count/journal/coverage.hpp"
#include "host/engines/count_options.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::pool {
namespace {

/// A piece takes at most this share of the time so far, which bounds what a stop loses; and of the
/// time left, so that the workers finish together.
constexpr double kLongestShare = 0.25;
/// It takes at least this long, and this share of the time so far, to be worth its start-up.
constexpr double kShortestSeconds = 0.1;
constexpr double kShortestShare = 0.002;

/// A piece is overdue after this many times its length, since it may queue behind others.
constexpr double kPatience = 8;
constexpr double kLeastPatienceSeconds = 10;
constexpr double kRetrySeconds = 0.1;
/// The count fails once every piece that is out has failed this often, with no success between.
/// That is soon if none has ever succeeded.
constexpr int kMaxFailures = 100;
constexpr int kMaxFailuresAtStart = 8;
constexpr int kMaxCopies = 8;

double patience_for(const Piece& piece) {
  return kLeastPatienceSeconds + (kPatience * piece.seconds);
}

}  // namespace

PiecePool::PiecePool(double piece_seconds, std::function<double()> clock)
    : piece_seconds_(piece_seconds), clock_(std::move(clock)) {}

CountResult PiecePool::count(const Board& board, const CountOptions& options, RunSetup setup) {
  pattern_.header.run.board = validated(board, options);
  if (options.symmetry && pattern_.header.run.board.rules != RuleSet::half_turn)
    throw InputError(
        "these symmetric solutions have a search of their own; leave out the executor");
  if (board.fixed.size() + board.blocked.size() > journal::kMaxNamedSquares) {
    throw InputError(
        fmt::format("an executor takes a board with up to {} fixed and blocked squares",
                    journal::kMaxNamedSquares));
  }
  pattern_.depth = options.depth;
  pattern_.resources = options.resources;
  pattern_.resources.threads = options.resources.threads.value_or(1);
  deadline_ =
      clock_() + options.time_limit_seconds.value_or(std::numeric_limits<double>::infinity());
  setup.remote_workers = this;
  CountResult result = count_with(board, options, setup);
  const std::scoped_lock lock(mutex_);
  for (const auto& [device, worker] : workers_) {
    if (device.kind == Device::Kind::gpu) result.backend = Backend::cuda;
  }
  return result;
}

void PiecePool::connect(const Plan& plan, Scheduler& scheduler,
                        std::function<void()> /*request_stop*/) {
  const std::scoped_lock lock(mutex_);
  pattern_.header.run.engine = plan.engine;
  pattern_.header.run.numbering = plan.numbering;
  pattern_.header.units = plan.units;
  start_ = clock_();
  scheduler_ = &scheduler;
}

void PiecePool::disconnect() {
  const std::scoped_lock lock(mutex_);
  scheduler_ = nullptr;
}

std::optional<std::pair<PieceId, std::string>> PiecePool::next_piece() {
  const std::scoped_lock lock(mutex_);
  if (scheduler_ == nullptr) return std::nullopt;
  const double now = clock_();
  auto found =
      std::ranges::find_if(loans_, [&](const auto& each) { return each.second.due <= now; });
  if (found == loans_.end()) {
    std::optional<Loan> loan = new_loan();
    if (!loan) return std::nullopt;
    found = loans_.emplace(next_id_++, *std::move(loan)).first;
  }
  auto& [id, loan] = *found;
  if (--loan.copies_due <= 0) {
    loan.due = now + loan.patience;
    loan.patience *= 2;
  }
  return std::pair(id, to_text(loan.piece));
}

std::optional<PiecePool::Loan> PiecePool::new_loan() {
  const double now = clock_();
  std::erase_if(slots_, [&](const auto& slot) { return slot.second < now; });
  // The spare pieces keep each slot busy, and are what a new worker first finds.
  const std::size_t most_out = (2 * std::max<std::size_t>(slots_.size(), 1)) + 2;
  if (loans_.size() >= most_out) return std::nullopt;

  const double elapsed = std::max(now - start_, kShortestSeconds);
  const double speed = static_cast<double>(units_done_) / elapsed;
  const double shortest = std::max(kShortestSeconds, kShortestShare * elapsed);
  Loan loan{pattern_};
  loan.piece.units = scheduler_->lend(
      most_out, static_cast<std::uint64_t>(2 * shortest * speed / static_cast<double>(most_out)));
  if (loan.piece.units.empty()) return std::nullopt;
  const double left =
      speed > 0 ? static_cast<double>(scheduler_->units_left()) / speed : kShortestSeconds;
  loan.piece.seconds =
      std::min(piece_seconds_,
               std::max(shortest, kLongestShare * std::min({elapsed, left, deadline_ - now})));
  loan.patience = patience_for(loan.piece);
  return loan;
}

void PiecePool::hand_in(PieceId id, const std::string& slot, std::string_view report_text) {
  const Report report = parse_report(report_text);
  const std::scoped_lock lock(mutex_);
  if (scheduler_ == nullptr) return;
  const std::string on_host = fmt::format("on {}, ", report.host);
  for (const std::string& note : report.notes) note_once(on_host + note);
  if (withdraw_wrong_devices(report)) return;
  const auto loan = loans_.find(id);
  if (loan == loans_.end()) return;
  if (std::ranges::all_of(report.devices, &DeviceReport::was_refused)) {
    note_failure(id, on_host + (report.failure.empty() ? "it was stopped" : report.failure));
    return;
  }
  if (!report.failure.empty()) note_once(on_host + report.failure);
  slots_[slot] = clock_() + loan->second.patience;
  settle(loan->second, report);
  loans_.erase(loan);
  for (auto& [other, still_out] : loans_) still_out.failures = 0;
}

bool PiecePool::withdraw_wrong_devices(const Report& report) {
  bool has_any = false;
  for (const DeviceReport& each : report.devices) {
    const auto is_it = [&](const auto& known) { return known.first.is(each.device); };
    if (each.wrong_answer.empty() || (each.was_refused && std::ranges::none_of(workers_, is_it)))
      continue;
    scheduler_->fail(fmt::format(
        "on {}, {} gave a wrong answer, and all that it counted in this run is discarded: {}",
        report.host, each.device.name, each.wrong_answer));
    scheduler_->report_miscount(worker_of(each.device), each.wrong_answer);
    has_any = true;
  }
  return has_any;
}

void PiecePool::settle(const Loan& loan, const Report& report) {
  journal::StoredRecords records;
  for (std::uint32_t device = 0; device < report.devices.size(); ++device) {
    for (const Record& record : report.devices[device].checked)
      records.push_back({record, 0, device});
  }
  journal::sort(records);
  const journal::Coverage covered = journal::cover(loan.piece.units, records);
  std::vector<std::vector<Record>> by_device(report.devices.size());
  for (const journal::StoredRecord& record : records) by_device[record.source].push_back(record);
  scheduler_->take_back(covered.gaps);
  for (std::size_t device = 0; device < by_device.size(); ++device) {
    if (!by_device[device].empty())
      scheduler_->add_checked(worker_of(report.devices[device].device), by_device[device]);
  }
  units_done_ += covered.done.units;
}

void PiecePool::report_lost(PieceId id, const std::string& why) {
  const std::scoped_lock lock(mutex_);
  if (scheduler_ != nullptr && loans_.contains(id)) note_failure(id, why);
}

void PiecePool::note_failure(PieceId id, const std::string& why) {
  Loan& loan = loans_.at(id);
  ++loan.failures;
  loan.patience = patience_for(loan.piece);
  // A lone copy might go to the same broken worker every time, since that is always idle.
  loan.copies_due = std::min(loan.failures, kMaxCopies);
  loan.due = clock_() + kRetrySeconds;
  const int most = units_done_ == 0 ? kMaxFailuresAtStart : kMaxFailures;
  if (std::ranges::all_of(loans_, [&](const auto& each) { return each.second.failures >= most; })) {
    scheduler_->fail("every piece fails: " + why);
  } else {
    note_once(fmt::format("a piece failed, and is handed out again: {}", why));
  }
}

void PiecePool::note_once(const std::string& note) {
  constexpr std::size_t kMaxNotes = 1000;
  if (notes_.size() < kMaxNotes && notes_.insert(note).second) scheduler_->note(note);
}

WorkerId PiecePool::worker_of(const Device& device) {
  const auto known =
      std::ranges::find_if(workers_, [&](const auto& each) { return each.first.is(device); });
  if (known != workers_.end()) return known->second;
  return workers_.emplace_back(device, scheduler_->add_worker(device)).second;
}

}  // namespace nqueens::pool
