// What `status` says of a checkpoint.
#pragma once

#include <string>

#include "host/support/json.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::commands {

[[nodiscard]] Json checkpoint_json(const SavedRun& run);
[[nodiscard]] std::string checkpoint_text(const SavedRun& run);

}  // namespace nqueens::commands
