// Python's keywords go through the program's own flags, so the two cannot come to differ in a
// default, a range or a spelling.
#pragma once

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "host/apps/cli/command.hpp"

namespace nqueens::python {

/// Each flag's name, such as "--time-limit", and its values as they would be typed. They are paths
/// because only those keep a file name that is not UTF-8.
using Keywords = std::map<std::string, std::vector<std::filesystem::path>>;

/// Stores the values where the parser of the command line would.
void set_flags(const cli::Command& command, const Keywords& keywords);

template <class Flags>
Flags flags_from(const Keywords& keywords) {
  cli::Command command;
  Flags flags;
  flags.add_to(command);
  set_flags(command, keywords);
  return flags;
}

}  // namespace nqueens::python
