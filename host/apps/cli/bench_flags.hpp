// The flags of `bench`.
#pragma once

#include <string>
#include <vector>

#include "host/apps/cli/flags.hpp"
#include "nqueens/bench.hpp"

namespace nqueens::cli {

struct BenchFlags {
  bool quick = false;
  RawValue directory;
  std::vector<std::string> compared;
  RawValue time_limit;
  ResourceFlags resources;
  OutputFlags output;

  void add_to(Command& command) {
    command.add_flag("--quick", quick, "Under 30 seconds, instead of under five minutes");
    command.add_option("--out", "DIR", directory, "Save the table, JSON, a CSV and plots");
    command.add_option("--compare", "FILE", compared,
                       "Set two saved benches side by side: A.json B.json");
    add_time_limit(command, time_limit);
    resources.add_to(command);
    output.add_to(command);
  }

  [[nodiscard]] BenchOptions parse() const {
    return {quick, parse_time_limit(time_limit), resources.parse()};
  }
};

}  // namespace nqueens::cli
