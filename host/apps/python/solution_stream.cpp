#include "host/apps/python/solution_stream.hpp"

#include <chrono>
#include <utility>

namespace nqueens::python {
namespace {

constexpr std::size_t kBufferColumns = std::size_t{1} << 16;
constexpr std::chrono::milliseconds kMaxWait{100};

}  // namespace

SolutionStream::SolutionStream(Board board, ListOptions options)
    : board_(std::move(board)), options_(std::move(options)) {
  // An empty list checks the request, so that bad input is refused here and not at the first read.
  ListOptions none = options_;
  none.limit = 0;
  list(board_, [](auto /*columns*/) {}, none);
  searcher_ = std::jthread([this](const std::stop_token& stop) { search(stop); });
}

std::optional<std::vector<int>> SolutionStream::take() {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, kMaxWait, [this] { return !found_.empty() || has_ended_; });
  if (found_.empty() && failure_) std::rethrow_exception(failure_);
  if (found_.empty() && has_ended_) return std::nullopt;
  changed_.notify_all();
  return std::exchange(found_, {});
}

void SolutionStream::search(const std::stop_token& stop) {
  const auto keep = [&](std::span<const int> columns) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait(lock, stop, [this] { return found_.size() < kBufferColumns; })) return;
    if (found_.empty()) changed_.notify_all();
    found_.insert(found_.end(), columns.begin(), columns.end());
  };
  options_.control.stop = stop;
  std::exception_ptr failure;
  try {
    complete_ = list(board_, keep, options_).complete;
  } catch (...) {
    failure = std::current_exception();
  }
  const std::scoped_lock lock(mutex_);
  failure_ = failure;
  has_ended_ = true;
  changed_.notify_all();
}

}  // namespace nqueens::python
