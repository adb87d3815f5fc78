#include "host/apps/cli/interrupt.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <mutex>

#include "host/apps/cli/command.hpp"

namespace nqueens::cli {
namespace {

constexpr std::chrono::milliseconds kPollInterval{20};

/// One kill often comes as two signals, so a second counts only after this long.
constexpr std::chrono::seconds kGrace{1};

// Counting is all that a handler may do, so a thread passes it on.
std::atomic<int> signals = 0;

void on_signal(int /*signal*/) { ++signals; }

void watch(const std::stop_token& watch_over, std::stop_source* source) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any sleeper;
  const auto await_more_than = [&](int seen) {
    while (!watch_over.stop_requested()) {
      if (sleeper.wait_for(lock, watch_over, kPollInterval, [=] { return signals > seen; }))
        return true;
    }
    return false;
  };
  if (!await_more_than(0)) return;
  source->request_stop();
  sleeper.wait_for(lock, watch_over, kGrace, [] { return false; });
  // Nothing else can end a wait for a GPU that has hung. A journal survives this, as it does a
  // kill.
  if (await_more_than(signals)) std::_Exit(static_cast<int>(Exit::stopped));
}

}  // namespace

Interrupt::Interrupt() : watcher_(watch, &source_) {
  for (const int signal : {SIGINT, SIGTERM}) static_cast<void>(std::signal(signal, on_signal));
}

}  // namespace nqueens::cli
