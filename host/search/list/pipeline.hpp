// Lists the parts of a search on many threads, and hands their solutions over in order. A thread
// that is too far ahead waits, so memory is bounded however many solutions there are.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

namespace nqueens::listing {

/// Where a part puts its solutions, in lexicographic order.
class Sink {
 public:
  virtual ~Sink() = default;

  virtual void add(std::span<const int> solution) = 0;
  /// Passes on what it holds, before a search that may take long.
  virtual void flush() = 0;
};

struct Part {
  std::function<void(Sink&, const std::stop_token&)> list;
  double share_before = 0;  ///< Roughly, of the whole search.
};

/// Gives the parts in order, then nothing. One thread at a time calls it.
using Parts = std::function<std::optional<Part>()>;

struct Pipeline {
  Parts parts;
  std::size_t rows = 0;
  int threads = 1;
  /// On the workers: whether a solution is wanted. By default, all are.
  std::function<bool(std::span<const int>)> keep{};
  /// On the calling thread, as is the next. It returns false to end the list.
  std::function<bool(std::span<const int>)> visit{};
  std::function<void(double share_done)> on_wake{};  ///< At least ten times a second.
};

/// False if it was stopped. It rethrows what a part threw.
[[nodiscard]] bool run(const Pipeline& pipeline, const std::stop_token& stop);

}  // namespace nqueens::listing
