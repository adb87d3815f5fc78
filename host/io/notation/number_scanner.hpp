// Cuts text that comes in pieces into groups of numbers. A line or a bracket ends a group, but
// inside brackets a line does not.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "host/io/notation/source.hpp"

namespace nqueens::notation {

struct Group {
  std::vector<int> numbers;  ///< `-`, `-1` and `null` are `kNoQueen`.
  std::uint64_t line = 0;
  int last_digits = 0;  ///< Of the last number, leading zeros and all.
};

/// Grows a list that is full, within the limits of a placement and of the machine.
void make_room(std::vector<int>& list, const Source& at);

/// Throws `InputError`.
class NumberScanner {
 public:
  /// `start` gives the file and the line, and its text is not read.
  NumberScanner(const Source& start, std::function<void(Group)> take)
      : at_(start), take_(std::move(take)) {}

  void scan(std::string_view text);
  void finish();

 private:
  enum class Mode : std::uint8_t { numbers, fraction, word, label, slash, comment };

  void take_other(char c);
  void take_mark(char c);
  void take_bracket(char c);
  void end_word();
  void end_number();
  void add(int number);
  void end_group();

  Source at_;
  std::function<void(Group)> take_;
  Mode mode_ = Mode::numbers;
  Group group_;
  std::uint64_t number_ = 0;
  int digits_ = 0;
  bool has_minus_ = false;
  std::string word_;
  int commas_ = 0;  ///< Since the last number.
  std::uint64_t open_brackets_ = 0;
  std::uint64_t bracket_line_ = 0;
};

}  // namespace nqueens::notation
