// One call into the library, which Python runs on a thread of its own and watches from another.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "host/commands/command.hpp"
#include "host/commands/console.hpp"

namespace nqueens::python {

/// Each option's name, such as "--time-limit", and its values as they would be typed. They are
/// paths because only those keep a file name that is not UTF-8.
using Flags = std::map<std::string, std::vector<std::filesystem::path>>;

[[nodiscard]] commands::Arguments to_arguments(const Flags& flags);

/// Progress and notes never call Python. They leave text here for the watcher to take.
class Job final : public commands::Console {
 public:
  /// `bar_width` is 0 for a log.
  Job(bool quiet, int bar_width, bool is_terminal);

  /// Returns the exit code, the result's JSON or None, its text, and what the command said.
  [[nodiscard]] nanobind::object run(commands::Command& command, const Flags& flags);

  /// What is to be written to stderr since the last call.
  [[nodiscard]] std::string take_notes();

  void show(const std::function<Json()>& json, const std::function<std::string()>& text) override;
  void add_to_result(const Json& keys) override { json_.update(keys); }
  void write(std::string_view text) override;
  void say(std::string_view message) override { said_ += message; }

 private:
  [[nodiscard]] static commands::Screen screen(Job* job, int bar_width, bool is_terminal);

  std::mutex mutex_;
  std::string notes_;
  Json json_;
  std::string text_;
  std::string said_;
};

}  // namespace nqueens::python
