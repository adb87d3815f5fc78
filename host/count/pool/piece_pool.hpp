// The caller's side of a count on a pool of workers that come and go. It lends the scheduler's
// units out in pieces, and takes in their reports. It knows a worker only once that has reported,
// and leaves the carrying of both to its user.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "host/count/pool/piece.hpp"
#include "host/count/run.hpp"
#include "host/support/stopwatch.hpp"

namespace nqueens::pool {

using PieceId = std::uint64_t;

/// One thread calls `count`, and meanwhile others carry the pieces.
class PiecePool final : public RemoteWorkers {
 public:
  /// A piece takes at most about `piece_seconds`. `clock` gives the seconds since any fixed time.
  explicit PiecePool(
      double piece_seconds,
      std::function<double()> clock = [watch = Stopwatch()] { return watch.seconds(); });

  /// The resources are those of each piece, which by default has one thread.
  [[nodiscard]] CountResult count(const Board& board, const CountOptions& options,
                                  RunSetup setup = {});

  /// A piece for `count_piece`, unless enough are out. One that has failed, or is overdue, comes
  /// again, and its first report counts.
  [[nodiscard]] std::optional<std::pair<PieceId, std::string>> next_piece();

  /// `slot` names the place where it ran, which holds one piece at a time.
  void hand_in(PieceId id, const std::string& slot, std::string_view report_text);
  void report_lost(PieceId id, const std::string& why);

  void connect(const Plan& plan, Scheduler& scheduler, std::function<void()> request_stop) override;
  void disconnect() override;
  [[nodiscard]] bool count_alone() const override { return true; }

 private:
  struct Loan {
    Piece piece;
    double patience = 0;  ///< It doubles each time, since the piece may only be slow.
    double due = 0;
    int copies_due = 1;
    int failures = 0;  ///< Since any piece last succeeded.
  };

  [[nodiscard]] std::optional<Loan> new_loan();
  /// Returns whether there were any, in which case the count fails.
  [[nodiscard]] bool withdraw_wrong_devices(const Report& report);
  void settle(const Loan& loan, const Report& report);
  void note_failure(PieceId id, const std::string& why);
  void note_once(const std::string& note);
  [[nodiscard]] WorkerId worker_of(const Device& device);

  double piece_seconds_;
  std::function<double()> clock_;
  std::mutex mutex_;
  Scheduler* scheduler_ = nullptr;  ///< Null unless the count is running.
  Piece pattern_;
  double start_ = 0;
  double deadline_ = 0;
  std::uint64_t units_done_ = 0;
  PieceId next_id_ = 0;
  std::map<PieceId, Loan> loans_;
  std::map<std::string, double> slots_;  ///< With the time at which each is given up.
  std::vector<std::pair<Device, WorkerId>> workers_;
  std::set<std::string> notes_;
};

}  // namespace nqueens::pool
