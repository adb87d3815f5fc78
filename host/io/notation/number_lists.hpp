// Reads placements that are written as numbers. The first groups of numbers decide the layout.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "host/io/notation/number_scanner.hpp"
#include "host/io/notation/placements.hpp"

namespace nqueens::notation {

/// Throws `InputError`.
class NumberListReader {
 public:
  NumberListReader(const SourceText& start, ReadContext& context)
      : start_(start),
        context_(&context),
        scanner_(start, [this](NumberGroup group) { take(std::move(group)); }) {}
  NumberListReader(const NumberListReader&) = delete;
  NumberListReader& operator=(const NumberListReader&) = delete;

  void scan(std::string_view text) { scanner_.scan(text); }
  void finish();

 private:
  enum class Layout : std::uint8_t {
    lists,         ///< Each group is a placement: `1 3 0 2`.
    digits,        ///< Each number is a placement: `2413`.
    one_per_line,  ///< The file is one placement, with a column in each group.
    pairs,         ///< The file is one placement, with a square in each group.
  };

  void take(NumberGroup group);
  [[nodiscard]] Layout likely_layout() const;
  void choose_layout();
  void use(NumberGroup group);

  SourceText start_;
  ReadContext* context_;
  NumberScanner scanner_;
  std::vector<NumberGroup> first_groups_;
  std::optional<Layout> layout_;
  ParsedPlacement single_placement_;  ///< Built up in the last two layouts.
};

}  // namespace nqueens::notation
