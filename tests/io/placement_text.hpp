// Writing placements as text, and reading them back from memory.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>
#include <vector>

#include "host/io/verify_text.hpp"
#include "host/support/text_normaliser.hpp"

namespace nqueens::testing {

using Queens = std::vector<Square>;

struct Reading {
  VerifyResult result;
  std::vector<Queens> placements;
};

/// Verifies `bytes`, supplied in pieces of `piece` bytes.
inline Reading read_placements(std::string_view bytes, VerifyOptions options = {},
                               std::size_t piece = 3) {
  Reading reading;
  options.on_placement = [&](const Board&, Queens queens) {
    std::ranges::sort(queens);
    reading.placements.push_back(queens);
  };
  TextNormaliser normaliser("f");
  const auto more = [&](std::string& text) {
    const std::string_view next = bytes.substr(0, piece);
    bytes.remove_prefix(next.size());
    normaliser.normalise(next, text);
    return !next.empty();
  };
  reading.result = verify_text("f", more, options);
  return reading;
}

/// Joins what `write(row, column)` gives for each queen.
template <class Write>
std::string each_queen(const Queens& queens, std::string_view between, const Write& write) {
  std::vector<std::string> parts;
  for (const auto [row, column] : queens) parts.push_back(write(row, column));
  return fmt::to_string(fmt::join(parts, between));
}

}  // namespace nqueens::testing
