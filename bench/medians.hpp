// Times whole jobs with Google Benchmark, in interleaved runs, and keeps their medians for ratios.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace bench {

void add_job(const std::string& name, const std::function<void()>& job);

/// Median seconds by job name. A job that was filtered out is missing.
using Medians = std::map<std::string, double>;

[[nodiscard]] Medians run_jobs();

/// Prints `scale` x slow / fast, if both ran.
void print_ratio(const Medians& medians, const std::string& what, const std::string& slow,
                 const std::string& fast, double scale = 1);

[[nodiscard]] long peak_megabytes();

/// The body of a benchmark's `main`: consumes Google Benchmark's flags, and passes the other
/// arguments to `run`.
[[nodiscard]] int run_program(int argc, char** argv,
                              const std::function<void(const std::vector<std::string>&)>& run);

}  // namespace bench
