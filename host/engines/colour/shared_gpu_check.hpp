// Checks a GPU once after its work, although it has several workers.
//
// Each worker asks for the check when it ends. The check is skipped only if an earlier one passed
// that began after the card's latest batch. So a worker that ends late gets a check of its own, and
// a failure is reported by every worker that asks.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <utility>

namespace nqueens::colour {

/// Thread-safe. All the workers of one GPU share one.
class SharedGpuCheck {
 public:
  /// `check` throws if the card is faulty.
  explicit SharedGpuCheck(std::function<void()> check) : check_(std::move(check)) {}

  /// Call this after counting a batch, and before reporting its result.
  void note_batch() { ++batches_; }

  void run_if_needed() {
    const std::scoped_lock lock(mutex_);
    const std::uint64_t batches = batches_;
    if (batches == checked_batches_) return;
    check_();
    checked_batches_ = batches;
  }

 private:
  std::function<void()> check_;
  std::atomic<std::uint64_t> batches_ = 0;
  std::mutex mutex_;
  std::uint64_t checked_batches_ = 0;
};

}  // namespace nqueens::colour
