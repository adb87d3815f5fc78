#include "host/cli/interrupt.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <mutex>

namespace nqueens::cli {
namespace {

constexpr std::chrono::milliseconds kPollInterval{20};

// Setting a flag is all that a handler may do, so a thread passes it on.
std::atomic_flag signalled;

void on_signal(int /*signal*/) { signalled.test_and_set(); }

void watch(const std::stop_token& watch_over, std::stop_source* source) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any sleeper;
  while (!watch_over.stop_requested()) {
    if (sleeper.wait_for(lock, watch_over, kPollInterval, [] { return signalled.test(); })) {
      source->request_stop();
      return;
    }
  }
}

}  // namespace

Interrupt::Interrupt() : watcher_(watch, &source_) {
  for (const int signal : {SIGINT, SIGTERM}) static_cast<void>(std::signal(signal, on_signal));
}

}  // namespace nqueens::cli
