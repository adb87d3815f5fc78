#include "host/diagnose/bench/analysis.hpp"

#include <algorithm>
#include <charconv>

#include "host/diagnose/bench/targets.hpp"

namespace nqueens::benchmarking {
namespace {

template <class Value>
void add_once(std::vector<Value>& values, const Value& value) {
  if (std::ranges::find(values, value) == values.end()) values.push_back(value);
}

/// Keeps `wins_from` at the first size of the current winning streak. A loss clears it.
void update_streak(std::optional<std::uint64_t>& wins_from, std::uint64_t size, bool wins) {
  wins_from = wins ? std::optional(wins_from.value_or(size)) : std::nullopt;
}

std::optional<BreakEven> find_break_even(const BenchResult& result, const std::string& work,
                                         const std::string& place) {
  std::optional<BreakEven> found;
  for (const std::uint64_t size : sizes_of(result, work)) {
    const Timing* gpu = timing_at(result, work, size, place);
    const Timing* cpu = timing_at(result, work, size, whole_cpu(result));
    if (gpu == nullptr || cpu == nullptr || !gpu->gpu) continue;
    const double start_up = gpu->gpu.value_or(GpuSeconds{}).start_up;
    if (!found) found = BreakEven{work, place, std::nullopt, std::nullopt};
    update_streak(found->without_start_up, size, gpu->seconds < cpu->seconds);
    update_streak(found->with_start_up, size, start_up + gpu->seconds < cpu->seconds);
  }
  return found;
}

}  // namespace

std::vector<std::string> workloads_of(const BenchResult& result) {
  std::vector<std::string> workloads;
  for (const Measurement& each : result.measurements) add_once(workloads, each.work);
  return workloads;
}

std::vector<std::string> places_of(const BenchResult& result, std::string_view work) {
  std::vector<std::string> places;
  for (const Measurement& each : result.measurements) {
    if (each.work == work) add_once(places, each.place);
  }
  return places;
}

std::vector<std::uint64_t> sizes_of(const BenchResult& result, std::string_view work) {
  std::vector<std::uint64_t> sizes;
  for (const Measurement& each : result.measurements) {
    if (each.work == work) add_once(sizes, each.size);
  }
  while (sizes.size() > 1 && fastest(result, work, sizes.back()) == nullptr &&
         fastest(result, work, sizes[sizes.size() - 2]) == nullptr) {
    sizes.pop_back();
  }
  return sizes;
}

const Measurement* find(const BenchResult& result, std::string_view work, std::uint64_t size,
                        std::string_view place) {
  const auto found = std::ranges::find_if(result.measurements, [&](const Measurement& each) {
    return each.size == size && each.work == work && each.place == place;
  });
  return found == result.measurements.end() ? nullptr : &*found;
}

const Timing* timing_at(const BenchResult& result, std::string_view work, std::uint64_t size,
                        std::string_view place) {
  const Measurement* found = find(result, work, size, place);
  return found != nullptr && found->timing ? &*found->timing : nullptr;
}

const Timing* fastest(const BenchResult& result, std::string_view work, std::uint64_t size) {
  const Timing* best = nullptr;
  for (const Measurement& each : result.measurements) {
    if (each.size != size || each.work != work || !each.timing) continue;
    if (best == nullptr || each.timing->seconds < best->seconds) best = &*each.timing;
  }
  return best;
}

std::string_view whole_cpu(const BenchResult& result) {
  return result.threads > 1 ? kAllThreads : kOneThread;
}

std::optional<double> speed_up(const BenchResult& result, const Measurement& of,
                               std::string_view over_place) {
  const Timing* other = timing_at(result, of.work, of.size, over_place);
  if (other == nullptr || !of.timing) return std::nullopt;
  return other->seconds / of.timing->seconds;
}

int workers_at(const BenchResult& result, std::string_view place) {
  if (place == kAllThreads) return result.threads;
  if (place == kAllGpus)
    return static_cast<int>(std::ranges::count(result.gpus.gpus, "", &GpuInfo::problem));
  int workers = 1;
  std::from_chars(place.data(), place.data() + place.size(), workers);
  return workers;
}

std::optional<double> efficiency(const BenchResult& result, const Measurement& of) {
  const auto first_gpu = std::ranges::find(result.gpus.gpus, "", &GpuInfo::problem);
  const std::string alone = is_gpu_place(of.place) && first_gpu != result.gpus.gpus.end()
                                ? place_of(*first_gpu)
                                : std::string(kOneThread);
  const int workers = workers_at(result, of.place);
  const std::optional<double> gain = speed_up(result, of, alone);
  if (!gain || (workers <= 1 && of.place != alone)) return std::nullopt;
  return *gain / workers;
}

std::vector<BreakEven> break_evens(const BenchResult& result) {
  std::vector<BreakEven> all;
  for (const std::string& work : workloads_of(result)) {
    for (const std::string& place : places_of(result, work)) {
      if (const auto found = find_break_even(result, work, place)) all.push_back(*found);
    }
  }
  return all;
}

}  // namespace nqueens::benchmarking
