#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace nqueens {

using Json = nlohmann::ordered_json;

/// One line. Bytes that are not UTF-8, as in some paths, are replaced.
[[nodiscard]] std::string json_line(const Json& json);

}  // namespace nqueens
