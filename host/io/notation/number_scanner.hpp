// A streaming state machine that splits text into groups of numbers. A bracket ends a group, and so
// does a line end outside brackets.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "host/io/notation/source.hpp"

namespace nqueens::notation {

struct NumberGroup {
  std::vector<int> numbers;  ///< `-`, `-1` and `null` are `kNoQueen`.
  std::uint64_t line = 0;
  int last_digits = 0;  ///< The digits in the last number, counting leading zeros.
};

/// Doubles the capacity of a full list. Throws if the placement is too long or memory is short.
void grow_list(std::vector<int>& list, const SourceText& at);

/// Throws `InputError`.
class NumberScanner {
 public:
  /// `start` gives only the file name and the first line number. `take` receives each group.
  NumberScanner(const SourceText& start, std::function<void(NumberGroup)> take)
      : source_(start), take_(std::move(take)) {}

  void scan(std::string_view text);
  void finish();

 private:
  /// What the scanner is inside: `fraction` is the zeros of "3.00", `label` the rest of a label
  /// such as "Solution 1:", and `slash` the first half of "//".
  enum class Mode : std::uint8_t { numbers, fraction, word, label, slash, comment };

  void take_other(char c);
  void take_separator(char c);
  void take_bracket(char c);
  void end_word();
  void end_number();
  void add(int number);
  void end_group();

  SourceText source_;
  std::function<void(NumberGroup)> take_;
  Mode mode_ = Mode::numbers;
  NumberGroup group_;
  std::uint64_t number_ = 0;
  int digits_ = 0;
  bool has_minus_ = false;
  std::string word_;
  int commas_ = 0;  ///< Since the last number.
  std::uint64_t open_brackets_ = 0;
  std::uint64_t bracket_line_ = 0;
};

}  // namespace nqueens::notation
