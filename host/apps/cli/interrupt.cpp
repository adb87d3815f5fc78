#include "host/apps/cli/interrupt.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <mutex>

#include "host/apps/cli/command.hpp"
#include "host/apps/cli/output.hpp"
#include "host/support/stopwatch.hpp"

namespace nqueens::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kPollInterval{20};

/// One kill often arrives as two signals, so those within this time of the first are ignored.
constexpr std::chrono::seconds kGracePeriod{1};

constexpr std::chrono::milliseconds kMaxStuckTime{400};

// A signal handler cannot safely request a stop. It only counts, and a thread polls the count.
std::atomic<int> signal_count = 0;

// What the current `ExitIfStuck` marks, or null.
std::atomic<const char*> marked_work = nullptr;
std::atomic<Clock::time_point> marked_at = Clock::time_point::min();

void on_signal(int /*signal*/) { ++signal_count; }

/// A journal survives this, as it does any kill.
[[noreturn]] void exit_stopped() { std::_Exit(static_cast<int>(Exit::stopped)); }

void exit_if_stuck(Clock::time_point stopped_at) {
  const char* doing = marked_work;
  if (doing == nullptr || Clock::now() < std::max(stopped_at, marked_at.load()) + kMaxStuckTime)
    return;
  // stderr may be the pipe that is full.
  if (pollfd writable{STDERR_FILENO, POLLOUT, 0}; poll(&writable, 1, 0) > 0) {
    print_message(fmt::format("stopped while {}", doing));
  }
  exit_stopped();
}

void watch_for_stop(const std::stop_token& stop_watching, std::stop_source* source,
                    std::optional<double> time_limit_seconds) {
  const Stopwatch watch;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any sleeper;
  std::optional<Clock::time_point> signalled_at;
  std::optional<Clock::time_point> stopped_at;
  int harmless_signals = 0;
  while (!stop_watching.stop_requested()) {
    const Clock::time_point now = Clock::now();
    const int signals = signal_count;
    if (signals > 0 && !signalled_at) signalled_at = now;
    if (signalled_at && now < *signalled_at + kGracePeriod) harmless_signals = signals;
    // Exiting is the only way out of a wait for a hung GPU.
    if (signals > harmless_signals) exit_stopped();
    const bool is_late = time_limit_seconds && watch.seconds() >= *time_limit_seconds;
    if ((signals > 0 || is_late) && source->request_stop()) stopped_at = now;
    if (stopped_at) exit_if_stuck(*stopped_at);
    sleeper.wait_for(lock, stop_watching, kPollInterval, [] { return false; });
  }
}

}  // namespace

InterruptHandler::InterruptHandler(std::optional<double> time_limit_seconds)
    : watcher_(watch_for_stop, &source_, time_limit_seconds) {
  for (const int signal : {SIGINT, SIGTERM}) static_cast<void>(std::signal(signal, on_signal));
}

ExitIfStuck::ExitIfStuck(const char* doing) {
  marked_at = Clock::now();
  marked_work = doing;
}

ExitIfStuck::~ExitIfStuck() { marked_work = nullptr; }

}  // namespace nqueens::cli
