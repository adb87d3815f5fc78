// The commands that the program adds to those of host/commands. They print placements, which Python
// returns as arrays. Each is in NAME_command.cpp, and main.cpp lists them all.
#pragma once

#include <memory>

#include "host/commands/command.hpp"
#include "host/commands/count.hpp"

namespace nqueens::cli {

using commands::Arguments;
using commands::Command;
using commands::Console;
using commands::Exit;
using commands::Help;
using commands::OptionTable;

/// Unlike the library, the program keeps a journal unasked.
class CountCommand : public commands::CountCommand {
 public:
  [[nodiscard]] OptionTable table() override;

 protected:
  void reconcile(const Arguments& arguments) override;

 private:
  bool keeps_no_journal_ = false;
};

[[nodiscard]] std::unique_ptr<Command> solve_command();
[[nodiscard]] std::unique_ptr<Command> list_command();
[[nodiscard]] std::unique_ptr<Command> sample_command();
[[nodiscard]] std::unique_ptr<Command> heatmap_command();
[[nodiscard]] std::unique_ptr<Command> verify_command();
[[nodiscard]] std::unique_ptr<Command> evolve_command();

}  // namespace nqueens::cli
