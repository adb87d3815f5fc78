// What `verify` found, as text and as JSON. Squares are numbered from `base`.
#pragma once

#include <string>

#include "host/support/json.hpp"
#include "nqueens/verify.hpp"

namespace nqueens::cli {

[[nodiscard]] std::string verify_report(const VerifyResult& result, int base);
[[nodiscard]] Json verify_json(const VerifyResult& result, int base);
[[nodiscard]] Json verdict_json(const Verdict& verdict, int base);

}  // namespace nqueens::cli
