// Puts rows together into placements as a `Layout` says, one row at a time, and hands them to the
// verifier. A row that the layout cannot account for is an error.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "host/io/notation/layout.hpp"
#include "host/io/notation/verifier.hpp"

namespace nqueens::notation {

/// Throws `InputError`.
class Assembler {
 public:
  Assembler(const Layout& layout, Verifier& verifier) : layout_(layout), verifier_(&verifier) {}

  /// May change `row`, and move its cells out.
  void take(Row& row);
  void finish();

 private:
  /// A lone number between placements. It must turn out to be a size, an ordinal or the total.
  struct LoneNumber {
    Cell value = 0;
    std::uint64_t line = 0;
  };

  void take_text(const Row& row);
  void take_numbers(Row& row);
  void require_columns(Row& row) const;
  void take_queen(const Row& row);
  void end_placement();
  void emit(ParsedPlacement parsed);
  [[noreturn]] void fail(std::uint64_t line, std::string_view cause) const;

  Layout layout_;
  Verifier* verifier_;
  std::uint64_t placements_ = 0;
  bool has_had_list_ = false;

  ParsedPlacement open_;          ///< Being given one queen at a time.
  Row first_queen_;               ///< The first row of `open_`.
  std::optional<Row> last_text_;  ///< Since the last row of data.
  Break before_ = Break::none;    ///< Likewise.
  std::vector<LoneNumber> lone_numbers_;
  std::optional<LoneNumber> total_;
};

}  // namespace nqueens::notation
