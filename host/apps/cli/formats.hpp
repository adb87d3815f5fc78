// The values of --format, and their names for `parse_choice`.
#pragma once

#include <cstdint>
#include <string_view>

#include "nqueens/uint128.hpp"

namespace nqueens::cli {

enum class PlacementFormat : std::uint8_t { list, grid, json, svg };
enum class TraceFormat : std::uint8_t { text, dot, svg, json, grid };

// The overloads below would hide the library's, and argument-dependent lookup cannot find the one
// for `Uint128`, a built-in type.
using nqueens::to_string;

[[nodiscard]] constexpr std::string_view to_string(PlacementFormat format) {
  if (format == PlacementFormat::list) return "list";
  if (format == PlacementFormat::grid) return "grid";
  return format == PlacementFormat::json ? "json" : "svg";
}

[[nodiscard]] constexpr std::string_view to_string(TraceFormat format) {
  if (format == TraceFormat::text) return "text";
  if (format == TraceFormat::grid) return "grid";
  if (format == TraceFormat::dot) return "dot";
  return format == TraceFormat::svg ? "svg" : "json";
}

}  // namespace nqueens::cli
