#include "host/schedule/work_queue.hpp"

#include <algorithm>

namespace nqueens {

std::optional<Stretch> WorkQueue::take(BatchSize size) {
  const std::scoped_lock lock(mutex_);
  if (untaken_.size == 0) return std::nullopt;
  const std::uint64_t fair_share = untaken_.size / (2 * workers_);
  const std::uint64_t units = std::max(size.least, std::min(size.wanted, fair_share));
  const Stretch batch{untaken_.first, std::clamp<std::uint64_t>(units, 1, untaken_.size)};
  untaken_ = {batch.end(), untaken_.size - batch.size};
  return batch;
}

void WorkQueue::finish(Stretch batch, Uint128 solutions) {
  const std::scoped_lock lock(mutex_);
  finished_.units += batch.size;
  finished_.solutions += solutions;
}

Tally WorkQueue::finished() const {
  const std::scoped_lock lock(mutex_);
  return finished_;
}

}  // namespace nqueens
