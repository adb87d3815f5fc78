// Results, as Python objects. These functions need the GIL.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "host/support/json.hpp"

namespace nqueens::python {

namespace nb = nanobind;

/// Decodes as Python decodes file names, so that any bytes survive.
[[nodiscard]] nb::object to_str(std::string_view text);

/// Unlike JSON text, this keeps infinities.
[[nodiscard]] nb::object to_python(const Json& json);

/// A NumPy array that takes over the vector's memory, and reads it as `Element`s.
template <class Element, class Value>
[[nodiscard]] nb::object to_array(std::vector<Value> values) {
  using Values = std::vector<Value>;
  const std::size_t size = values.size() * sizeof(Value) / sizeof(Element);
  auto owned = std::make_unique<Values>(std::move(values));
  void* const data = owned->data();
  const nb::capsule owner(owned.release(),
                          [](void* vector) noexcept { delete static_cast<Values*>(vector); });
  return nb::cast(nb::ndarray<nb::numpy, Element>(data, {size}, owner));
}

}  // namespace nqueens::python
