#include "host/io/notation/number_scanner.hpp"

#include <fmt/format.h>

#include "host/support/strings.hpp"
#include "host/system/memory.hpp"
#include "nqueens/board.hpp"

namespace nqueens::notation {
namespace {

constexpr int kMaxDigits = 10;
constexpr std::size_t kMaxWordLength = 40;

bool is_one_of(char c, std::string_view characters) {
  return characters.find(c) != std::string_view::npos;
}

}  // namespace

void NumberScanner::scan(std::string_view text) {
  for (const char c : text) {
    if (mode_ == Mode::numbers && is_digit(c) && digits_ <= kMaxDigits) {
      number_ = (10 * number_) + (c - '0');
      ++digits_;
    } else if (mode_ == Mode::numbers && c == ' ') {
      end_number();
    } else {
      take_other(c);
    }
  }
}

void NumberScanner::finish() {
  scan("\n");
  if (open_brackets_ > 0) source_.fail_at(bracket_line_, "this bracket is never closed");
}

void NumberScanner::take_other(char c) {
  if (mode_ == Mode::word && !is_letter(c)) end_word();
  switch (mode_) {
    case Mode::word:
      if (word_.size() < kMaxWordLength) word_ += c;
      return;
    case Mode::label:
      if (c == '\n') source_.fail(fmt::format("{} is not a number", in_quotes(word_)));
      if (!is_one_of(c, ":=[(")) return;
      mode_ = Mode::numbers;
      if (c == ':' || c == '=') return;
      break;
    case Mode::slash:
      if (c != '/') source_.fail("'/' does not belong in a list of numbers");
      mode_ = Mode::comment;
      return;
    case Mode::comment:
      if (c != '\n') return;
      break;
    case Mode::fraction:
      if (c == '0') return;
      if (is_digit(c)) source_.fail("a column must be a whole number");
      break;
    case Mode::numbers:
      break;
  }
  mode_ = Mode::numbers;
  take_separator(c);
}

void NumberScanner::take_separator(char c) {
  const bool in_number = digits_ > 0;
  const bool begins_group = group_.numbers.empty() && !in_number;
  if (c == '.' && in_number) {
    mode_ = Mode::fraction;
    return;
  }
  // A divider between answers, such as the ----- or ===== that MiniZinc prints.
  if (begins_group && (c == '=' || (c == '-' && has_minus_))) {
    has_minus_ = false;
    mode_ = Mode::comment;
    return;
  }
  end_number();
  if (c == '\n') {
    if (open_brackets_ == 0) end_group();
    ++source_.line;
  } else if (c == ',' || c == ';') {
    ++commas_;
  } else if (is_one_of(c, "[({})]")) {
    take_bracket(c);
  } else if (is_one_of(c, "#%$/")) {
    mode_ = c == '/' ? Mode::slash : Mode::comment;
  } else if (c == '-' && !in_number) {
    has_minus_ = true;
  } else if (is_letter(c) && !in_number) {
    mode_ = Mode::word;
    word_.assign(1, c);
  } else if (!is_one_of(c, " \t\f\v|\"'")) {
    const bool is_printable = c > ' ' && c < '\x7F';
    source_.fail(fmt::format("{} does not belong in a list of numbers",
                             is_printable ? in_quotes({&c, 1}) : "a special character"));
  }
}

void NumberScanner::take_bracket(char c) {
  const bool opens = is_one_of(c, "[({");
  if (!opens && open_brackets_-- == 0) source_.fail("this bracket closes nothing");
  end_group();
  if (opens && open_brackets_++ == 0) bracket_line_ = source_.line;
}

/// The word `null` or `none` is a row with no queen. Any other word must start a label, such as
/// `solution:` or `q =`.
void NumberScanner::end_word() {
  const std::string word = fold_name(word_);
  mode_ = Mode::numbers;
  if (word == "null" || word == "none") {
    add(kNoQueen);
  } else if (group_.numbers.empty()) {
    mode_ = Mode::label;
  } else {
    source_.fail(fmt::format("{} is not a number", in_quotes(word_)));
  }
}

void NumberScanner::end_number() {
  if (has_minus_) {
    if (digits_ > 0 && number_ != 1) source_.fail(fmt::format("a column cannot be -{}", number_));
    add(kNoQueen);
  } else if (digits_ > kMaxDigits || number_ > kMaxBoardSide) {
    source_.fail(fmt::format("a number is over the limit of {}; digits run together only up to N=9",
                             kMaxBoardSide));
  } else if (digits_ > 0) {
    add(static_cast<int>(number_));
  }
  number_ = 0;
  digits_ = 0;
  has_minus_ = false;
}

void NumberScanner::add(int number) {
  std::vector<int>& numbers = group_.numbers;
  if (numbers.empty()) {
    group_.line = source_.line;
  } else if (commas_ > 1) {
    source_.fail("an entry is left out; write - for a row with no queen");
  }
  if (numbers.size() == numbers.capacity()) grow_list(numbers, source_);
  numbers.push_back(number);
  group_.last_digits = has_minus_ ? 0 : digits_;
  commas_ = 0;
}

void NumberScanner::end_group() {
  if (!group_.numbers.empty()) take_(std::exchange(group_, {}));
}

void grow_list(std::vector<int>& list, const SourceText& at) {
  constexpr std::size_t kMinCapacity = 32;
  if (list.size() == kMaxBoardSide) {
    at.fail(fmt::format("a placement may have at most {} rows", kMaxBoardSide));
  }
  const std::size_t capacity =
      std::clamp<std::size_t>(2 * list.size(), kMinCapacity, kMaxBoardSide);
  require_memory(static_cast<double>(capacity * sizeof(int)), "this placement");
  list.reserve(capacity);
}

}  // namespace nqueens::notation
