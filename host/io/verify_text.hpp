// The body of `verify_file`, which tests and fuzzers call with text from memory.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "nqueens/verify.hpp"

namespace nqueens {

/// Appends the next piece of normalised text to its argument. Returns false at the end of the file.
using TextSupplier = std::function<bool(std::string&)>;

/// Verifies the placements in the normalised text that `more` supplies. `file` is for messages.
[[nodiscard]] VerifyResult verify_text(std::string_view file, const TextSupplier& more,
                                       const VerifyOptions& options);

}  // namespace nqueens
