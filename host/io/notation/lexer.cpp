#include "host/io/notation/lexer.hpp"

#include <fmt/format.h>

#include <cctype>
#include <charconv>

#include "nqueens/board.hpp"

namespace nqueens::notation {
namespace {

/// The position of the closing quote, or 0 unless the text starts with a quote that closes on the
/// same line.
std::size_t closing_quote(std::string_view text) {
  if (text[0] != '"' && text[0] != '\'') return 0;
  const std::size_t close = text.find_first_of(text[0] == '"' ? "\"\n" : "'\n", 1);
  return close != std::string_view::npos && text[close] == text[0] ? close : 0;
}

}  // namespace

bool Token::is(std::string_view lower_case) const {
  return kind != Kind::end &&
         std::ranges::equal(text, lower_case, {}, [](unsigned char c) { return std::tolower(c); });
}

Token Lexer::take() {
  const Token taken = next_;
  advance();
  return taken;
}

bool Lexer::take_if(std::string_view lower_case) {
  if (!next_.is(lower_case)) return false;
  advance();
  return true;
}

void Lexer::expect(std::string_view punctuation) {
  if (!take_if(punctuation)) fail_expected(in_quotes(punctuation));
}

int Lexer::take_number() {
  int number = 0;
  const char* begin = std::to_address(next_.text.begin());
  const char* end = begin + next_.text.size();
  // The token's kind is not checked, because a spreadsheet or a script may have quoted the number.
  const auto [stop, error] = std::from_chars(begin, end, number);
  if (error != std::errc{} || stop != end || number < 0 || number > kMaxBoardSide) {
    fail_expected(fmt::format("a whole number from 0 to {}", kMaxBoardSide));
  }
  advance();
  return number;
}

void Lexer::fail_expected(std::string_view what) const {
  rest_.fail_at(next_.line, fmt::format("expected {}, but found {}", what,
                                        at_end() ? "the end of the file" : in_quotes(next_.text)));
}

void Lexer::advance() {
  const std::uint64_t last_line = std::max(next_.line, rest_.line);
  skip_blanks_and_comments();
  const std::string_view text = rest_.text;
  const auto span = [&](std::size_t from, auto belongs) {
    while (from < text.size() && belongs(text[from])) ++from;
    return from;
  };
  next_.line = text.empty() ? last_line : rest_.line;
  if (text.empty()) {
    next_.kind = Token::Kind::end;
    next_.text = text;
  } else if (is_digit(text[0]) || (text.size() > 1 && text[0] == '-' && is_digit(text[1]))) {
    std::size_t size = span(1, is_digit);
    if (size + 1 < text.size() && text[size] == '.' && is_digit(text[size + 1])) {
      size = span(size + 1, is_digit);
    }
    next_.kind = Token::Kind::number;
    next_.text = skip(size);
  } else if (is_letter(text[0])) {
    next_.kind = Token::Kind::name;
    next_.text = skip(span(1, [](char c) { return is_letter(c) || is_digit(c) || c == '_'; }));
  } else if (const std::size_t close = closing_quote(text); close != 0) {
    next_.kind = Token::Kind::name;
    next_.text = skip(close + 1).substr(1, close - 1);
  } else {
    next_.kind = Token::Kind::punctuation;
    next_.text = skip(text.starts_with("..") ? 2 : span(1, is_continuation_byte));
  }
}

void Lexer::skip_blanks_and_comments() {
  while (true) {
    skip(rest_.text.find_first_not_of(" \t\f\v\n"));
    const std::string_view text = rest_.text;
    if (text.starts_with("/*") || text.starts_with("%*")) {
      const std::size_t close = text.find(text[0] == '/' ? "*/" : "*%", 2);
      if (close == std::string_view::npos) rest_.fail("this comment is never closed");
      skip(close + 2);
    } else if (text.starts_with("//") || text.substr(0, 1).find_first_of("#%$") == 0) {
      skip(text.find('\n'));
    } else {
      return;
    }
  }
}

std::string_view Lexer::skip(std::size_t size) {
  const std::string_view skipped = rest_.text.substr(0, size);
  rest_.text.remove_prefix(skipped.size());
  rest_.line += std::ranges::count(skipped, '\n');
  return skipped;
}

}  // namespace nqueens::notation
