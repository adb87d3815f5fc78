#include "host/support/json.hpp"

#include <nlohmann/json.hpp>

namespace nqueens {

std::string json_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace nqueens
