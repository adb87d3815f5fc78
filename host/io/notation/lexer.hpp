// One lexer for Essence', JSON, ASP and MiniZinc. It skips the comments of all four.
//
// JSON is read here too, because nlohmann-json refuses what these files may have: trailing commas,
// single or no quotes, tuples, and `#` comments. Nor does it keep each value's line for messages.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "host/io/notation/source.hpp"

namespace nqueens::notation {

struct Token {
  enum class Kind : std::uint8_t { name, number, punctuation, end };

  Kind kind = Kind::end;
  std::string_view text;  ///< Quoted text is a name, given without its quotes.
  std::uint64_t line = 0;

  /// Compares the text, ignoring letter case.
  [[nodiscard]] bool is(std::string_view lower_case) const;
};

class Lexer {
 public:
  explicit Lexer(SourceText source) : rest_(source) { advance(); }

  [[nodiscard]] const Token& peek() const { return next_; }
  [[nodiscard]] bool at_end() const { return next_.kind == Token::Kind::end; }

  Token take();
  bool take_if(std::string_view lower_case);

  // These throw an `InputError` that says what was expected and what was found.
  void expect(std::string_view punctuation);
  [[nodiscard]] int take_number();
  [[noreturn]] void fail_expected(std::string_view what) const;

 private:
  void advance();
  void skip_blanks_and_comments();
  std::string_view skip(std::size_t size);

  SourceText rest_;
  Token next_;
};

}  // namespace nqueens::notation
