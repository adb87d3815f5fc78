// The tokens of Essence', JSON, ASP and MiniZinc, with the comments of all four left out.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "host/io/notation/source.hpp"

namespace nqueens::notation {

struct Token {
  enum class Kind : std::uint8_t { name, number, mark, end };

  Kind kind = Kind::end;
  std::string_view text;  ///< Quoted text is a name, given without its quotes.
  std::uint64_t line = 0;

  /// In any letter case.
  [[nodiscard]] bool is(std::string_view lower_case) const;
};

class Lexer {
 public:
  explicit Lexer(Source source) : rest_(source) { advance(); }

  [[nodiscard]] const Token& peek() const { return next_; }
  [[nodiscard]] bool at_end() const { return next_.kind == Token::Kind::end; }

  Token take();
  bool take_if(std::string_view lower_case);

  // These throw `InputError`, saying what was wanted and what is there.
  void expect(std::string_view mark);
  [[nodiscard]] int take_number();
  [[noreturn]] void fail_wanting(std::string_view what) const;

 private:
  void advance();
  void skip_gap();
  std::string_view skip(std::size_t size);

  Source rest_;
  Token next_;
};

}  // namespace nqueens::notation
