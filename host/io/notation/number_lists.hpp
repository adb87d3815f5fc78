// Works out from its first groups of numbers how a file lays its placements out, and reads it so.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "host/io/notation/number_scanner.hpp"
#include "host/io/notation/placements.hpp"

namespace nqueens::notation {

/// Throws `InputError`.
class NumberLists {
 public:
  NumberLists(const Source& start, Reader& reader)
      : start_(start),
        reader_(&reader),
        scanner_(start, [this](Group group) { take(std::move(group)); }) {}
  NumberLists(const NumberLists&) = delete;
  NumberLists& operator=(const NumberLists&) = delete;

  void scan(std::string_view text) { scanner_.scan(text); }
  void finish();

 private:
  enum class Layout : std::uint8_t {
    lists,       ///< A placement in each group.
    digits,      ///< A placement in each number.
    one_a_line,  ///< One placement.
    pairs,       ///< One placement, with a square in each group.
  };

  void take(Group group);
  [[nodiscard]] Layout likely_layout() const;
  void settle_layout();
  void use(Group group);

  Source start_;
  Reader* reader_;
  NumberScanner scanner_;
  std::vector<Group> first_groups_;
  std::optional<Layout> layout_;
  Written whole_;
};

}  // namespace nqueens::notation
