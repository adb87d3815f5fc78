#pragma once

#include <string_view>

#include "host/io/notation/placements.hpp"
#include "nqueens/verify.hpp"

namespace nqueens {

/// `verify_file`, for normalised text.
[[nodiscard]] VerifyResult verify_text(std::string_view file, const notation::MoreText& more,
                                       const VerifyOptions& options);

}  // namespace nqueens
