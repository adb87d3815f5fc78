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

/// One kill often arrives as two signals, so those within this time of the first are ignored.
constexpr std::chrono::seconds kGracePeriod{1};

// A signal handler cannot safely request a stop. It only counts, and a thread polls the count.
std::atomic<int> signal_count = 0;

void on_signal(int /*signal*/) { ++signal_count; }

void watch_signals(const std::stop_token& stop_watching, std::stop_source* source) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any sleeper;
  const auto await_more_than = [&](int seen) {
    while (!stop_watching.stop_requested()) {
      if (sleeper.wait_for(lock, stop_watching, kPollInterval, [=] { return signal_count > seen; }))
        return true;
    }
    return false;
  };
  if (!await_more_than(0)) return;
  source->request_stop();
  sleeper.wait_for(lock, stop_watching, kGracePeriod, [] { return false; });
  // Exiting is the only way out of a wait for a hung GPU. A journal survives it, like any kill.
  if (await_more_than(signal_count)) std::_Exit(static_cast<int>(Exit::stopped));
}

}  // namespace

InterruptHandler::InterruptHandler() : watcher_(watch_signals, &source_) {
  for (const int signal : {SIGINT, SIGTERM}) static_cast<void>(std::signal(signal, on_signal));
}

}  // namespace nqueens::cli
