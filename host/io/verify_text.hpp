// The body of `verify_file`, which tests and fuzzers call with text from memory.
#pragma once

#include <string_view>

#include "host/io/notation/placements.hpp"
#include "nqueens/verify.hpp"

namespace nqueens {

/// Verifies the placements in the normalised text that `more` supplies. `file` is for messages.
[[nodiscard]] VerifyResult verify_text(std::string_view file, const notation::TextSupplier& more,
                                       const VerifyOptions& options);

}  // namespace nqueens
