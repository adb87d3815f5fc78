// A test fixture with a temporary folder.
#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <string>

#include "host/support/files.hpp"

namespace nqueens::testing {

/// Gives a test an empty folder of its own.
class InFolder : public ::testing::Test {
 protected:
  void SetUp() override { make_directory(folder); }
  void TearDown() override { std::filesystem::remove_all(folder); }

  [[nodiscard]] std::string contents(const std::filesystem::path& name) const {
    return read_file(folder / name, 1 << 24);
  }
  void save(const std::filesystem::path& name, const std::string& text) const {
    write_file(folder / name, text);
  }

  /// Wraps a command for `shell`, so that it runs in the folder.
  [[nodiscard]] std::string here(const std::string& command) const {
    return "cd '" + folder.string() + "' && " + command;
  }

  std::filesystem::path folder =
      ::testing::TempDir() + "nqueens-folder-" + std::to_string(getpid());
};

}  // namespace nqueens::testing
