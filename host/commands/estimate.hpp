// estimate: predicts a count's result and its time.
#pragma once

#include "host/commands/board_options.hpp"
#include "host/commands/command.hpp"
#include "host/commands/count.hpp"
#include "nqueens/estimate.hpp"

namespace nqueens::commands {

class EstimateCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override;
  [[nodiscard]] OptionTable table() override;

  BoardOptions board{"estimate", kMaxSearchSide};

 protected:
  [[nodiscard]] Exit run(Console& console) override;

 private:
  EstimateOptions options_;
  EngineOptions engine_;
};

}  // namespace nqueens::commands
