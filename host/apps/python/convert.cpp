#include "host/apps/python/convert.hpp"

#include <nlohmann/json.hpp>

#include <cstdint>

namespace nqueens::python {

nb::object to_str(std::string_view text) {
  nb::object decoded = nb::steal(
      PyUnicode_DecodeFSDefaultAndSize(text.data(), static_cast<Py_ssize_t>(text.size())));
  if (!decoded.is_valid()) throw nb::python_error();
  return decoded;
}

nb::object to_python(const Json& json) {
  if (json.is_object()) {
    nb::dict members;
    for (const auto& [key, value] : json.items()) members[key.c_str()] = to_python(value);
    return members;
  }
  if (json.is_array()) {
    nb::list items;
    for (const Json& item : json) items.append(to_python(item));
    return items;
  }
  if (json.is_string()) return to_str(json.get_ref<const std::string&>());
  if (json.is_boolean()) return nb::bool_(json.get<bool>());
  if (json.is_number_unsigned()) return nb::int_(json.get<std::uint64_t>());
  if (json.is_number_integer()) return nb::int_(json.get<std::int64_t>());
  if (json.is_number_float()) return nb::float_(json.get<double>());
  return nb::none();
}

}  // namespace nqueens::python
