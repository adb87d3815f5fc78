#include "tests/emulator/block.hpp"

#include <boost/context/fiber.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "tests/emulator/garbage.hpp"
#include "tests/emulator/kernel_interface.hpp"
#include "tests/emulator/tracer.hpp"

#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_UNPOISON_MEMORY_REGION(address, size)
#endif

namespace nqueens::cuda {

// As much as any card has, and a margin in which to catch stray writes.
thread_local uint4 dynamic_shared_memory[256 * 1024 / sizeof(uint4)];  // NOLINT: CUDA's form.

}  // namespace nqueens::cuda

namespace emulator {
namespace {

using boost::context::fiber;

constexpr std::size_t kSharedMarginBytes = 4096;

/// Lends a fibre the stack that the same thread of the last block used.
class ReusedStack {
 public:
  explicit ReusedStack(std::size_t thread) : thread_(thread) {}

  [[nodiscard]] boost::context::stack_context allocate() const {
    thread_local std::vector<std::unique_ptr<Bytes>> stacks;
    while (stacks.size() <= thread_) stacks.push_back(std::make_unique_for_overwrite<Bytes>());
    Bytes& stack = *stacks[thread_];
    ASAN_UNPOISON_MEMORY_REGION(stack.data(), stack.size());
    boost::context::stack_context context;
    context.size = stack.size();
    context.sp = stack.data() + stack.size();
    return context;
  }

  static void deallocate(boost::context::stack_context& /*context*/) {}

 private:
  using Bytes = std::array<std::byte, std::size_t{64} * 1024>;

  std::size_t thread_;
};

class Block {
 public:
  Block(const std::function<void()>& run_thread, Tracer* tracer)
      : tracer_(tracer),
        threads_(std::size_t{blockDim.x} * blockDim.y * blockDim.z),
        waiting_lanes_((threads_.size() + kLanes - 1) / kLanes) {
    for (unsigned id = 0; id < threads_.size(); ++id) {
      Thread& thread = threads_[id];
      thread.index = {id % blockDim.x, id / blockDim.x % blockDim.y, id / blockDim.x / blockDim.y};
      thread.suspended = fiber(std::allocator_arg, ReusedStack(id), [&](fiber&& scheduler) {
        thread.scheduler = std::move(scheduler);
        run_thread();
        return std::move(thread.scheduler);
      });
      runnable_.push_back(id);
    }
  }

  void run(std::mt19937_64& random) {
    if (tracer_ != nullptr) tracer_->begin_block();
    while (!runnable_.empty() && violation_ == nullptr) {
      std::swap(runnable_[(random() >> 32) * runnable_.size() >> 32], runnable_.back());
      running_ = runnable_.back();
      runnable_.pop_back();
      Thread& thread = threads_[running_];
      threadIdx = thread.index;
      if (tracer_ != nullptr) tracer_->switch_to(running_);
      running_tracer = tracer_;
      thread.suspended = std::move(thread.suspended).resume();
      running_tracer = nullptr;
      if (tracer_ != nullptr && tracer_->has_race()) throw Violation(tracer_->race());
      thread.loop_trips += std::exchange(probe_counts.loop_trips, 0);
    }
    if (tracer_ != nullptr) tracer_->end_block();
    for (std::size_t first = 0; first < threads_.size(); first += kLanes) {
      const auto warp = std::span(threads_).subspan(
          first, std::min<std::size_t>(kLanes, threads_.size() - first));
      probe_counts.warp_loop_trips +=
          std::ranges::max_element(warp, {}, &Thread::loop_trips)->loop_trips;
    }
    if (violation_ != nullptr) throw Violation(violation_);
    if (at_barrier_ > 0) throw Violation("not every thread of a block reached a barrier");
    if (std::ranges::any_of(waiting_lanes_, [](unsigned lanes) { return lanes != 0; })) {
      throw Violation("not every lane in a mask reached the same warp operation");
    }
  }

  std::uint64_t meet_warp(const WarpCall& call) {
    Thread& thread = threads_[running_];
    thread.call = call;
    unsigned& waiting = waiting_lanes_[running_ / kLanes];
    waiting |= 1U << lane();
    if ((call.mask >> lane() & 1) == 0) violation_ = "a lane is not in its own mask";
    if ((call.mask & ~waiting) == 0 && release(running_ - lane(), call)) {
      waiting &= ~call.mask;
      if (tracer_ != nullptr) tracer_->meet_warp(running_ / kLanes, call);
    }
    suspend(thread);
    return thread.result;
  }

  void meet_block(const BarrierSite& site) {
    if (++at_barrier_ == threads_.size()) {
      at_barrier_ = 0;
      if (tracer_ != nullptr) tracer_->meet_block(site);
      for (unsigned id = 0; id < threads_.size(); ++id) runnable_.push_back(id);
    }
    suspend(threads_[running_]);
  }

  [[nodiscard]] unsigned lane() const { return running_ % kLanes; }

 private:
  struct Thread {
    uint3 index{};
    WarpCall call;
    std::uint64_t result = 0;
    std::uint64_t loop_trips = 0;
    fiber scheduler;
    fiber suspended;
  };

  static void suspend(Thread& thread) { thread.scheduler = std::move(thread.scheduler).resume(); }

  /// Completes the operation, unless some lane in its mask is waiting for a different one.
  bool release(unsigned first_thread, const WarpCall& call) {
    const auto warp = std::span(threads_).subspan(first_thread);
    std::uint64_t ballot = 0;
    for (unsigned lanes = call.mask; lanes != 0; lanes &= lanes - 1) {
      const WarpCall& other = warp[std::countr_zero(lanes)].call;
      if (other.operation != call.operation || other.mask != call.mask) return false;
      ballot |= (other.value & 1) << std::countr_zero(lanes);
    }
    for (unsigned lanes = call.mask; lanes != 0; lanes &= lanes - 1) {
      Thread& thread = warp[std::countr_zero(lanes)];
      if (call.operation != WarpOperation::shuffle) {
        thread.result = ballot;
      } else if ((call.mask >> thread.call.source_lane & 1) != 0) {
        thread.result = warp[thread.call.source_lane].call.value;
      } else {
        violation_ = "a shuffle read a lane outside its mask";
      }
      runnable_.push_back(first_thread + std::countr_zero(lanes));
    }
    return true;
  }

  Tracer* tracer_;
  std::vector<Thread> threads_;
  std::vector<unsigned> waiting_lanes_;  ///< For each warp.
  std::vector<unsigned> runnable_;
  unsigned running_ = 0;
  std::size_t at_barrier_ = 0;
  const char* violation_ = nullptr;
};

thread_local Block* current_block = nullptr;

}  // namespace

std::uint64_t meet_warp(const WarpCall& call) { return current_block->meet_warp(call); }

void meet_block(const BarrierSite& site) { current_block->meet_block(site); }

unsigned lane_id() { return current_block->lane(); }

void run_block(const std::function<void()>& run_thread, std::size_t shared_bytes,
               std::mt19937_64& random, Tracer* tracer) {
  const auto shared = std::as_writable_bytes(std::span(nqueens::cuda::dynamic_shared_memory))
                          .first(shared_bytes + kSharedMarginBytes);
  const Garbage garbage(random);
  garbage.fill(shared);
  Block block(run_thread, tracer);
  current_block = &block;
  block.run(random);
  current_block = nullptr;
  if (!garbage.is_intact(shared.last(kSharedMarginBytes))) {
    throw Violation("a kernel wrote past its shared memory");
  }
}

}  // namespace emulator
