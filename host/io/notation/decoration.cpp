#include "host/io/notation/decoration.hpp"

#include <fmt/format.h>

#include "host/support/strings.hpp"

namespace nqueens::notation {

std::string_view without_decoration(std::string_view line, std::string& buffer) {
  if (line.find_first_of("\x1B\\\xE2") != kNotFound) {
    buffer.clear();
    while (!line.empty()) {
      const std::string_view three = line.substr(0, 3);
      std::size_t size = 1;
      if (line.starts_with("\x1B[")) {
        size = std::min(line.find_first_not_of("0123456789;", 2), line.size() - 1) + 1;
      } else if (line.starts_with("\\n")) {
        buffer += ';';
        size = 2;
      } else if (three >= "\u2500" && three <= "\u257F") {  // The box-drawing block.
        buffer += is_one_of(three, {"\u2502", "\u2503", "\u2551"}) ? '|' : '=';
        size = three.size();
      } else {
        buffer += line[0];
      }
      line.remove_prefix(size);
    }
    line = buffer;
  }
  // A SAT solver starts each line of its model with `v`.
  if (line.starts_with("v ") && line.find_first_of(kDigits) != kNotFound &&
      line.find_first_of("._") == kNotFound)
    return line.substr(2);
  const std::size_t prompt = line.find_first_not_of('>');
  const bool has_prompt = prompt != 0 && prompt != kNotFound && line[prompt] == ' ' &&
                          line.find('>', prompt) == kNotFound;
  return has_prompt ? line.substr(prompt) : line;
}

bool is_border(std::string_view line) {
  if (trim(line).starts_with("[,")) return true;
  const bool has_rule = line.find("--") != kNotFound && line.find_first_of("+|") != kNotFound;
  return line.find_first_not_of("+=-|: \t") == kNotFound &&
         (has_rule || line.find('=') != kNotFound || line.find("+-+") != kNotFound ||
          line.find("|-|-|") != kNotFound || line.find("--  --") != kNotFound);
}

bool is_commented_axis(std::string_view line) {
  if (!trim(line).starts_with('#')) return false;
  std::vector<LineToken> tokens;
  tokenise(line.substr(line.find('#') + 1), tokens);
  std::vector<Cell> cells;
  cells.reserve(tokens.size());
  for (const LineToken& token : tokens)
    cells.push_back(token.type == TokenType::number ? token.value : kBlank);
  return cells.size() > 2 && is_counting(cells);
}

void reject_error_cells(const SourceText& line) {
  const std::size_t hash = line.text.find('#');
  if (hash == kNotFound) return;
  std::string_view cell = line.text.substr(hash);
  cell = cell.substr(0, cell.find_first_of(",;|\"\t "));
  const bool is_shouted = cell.size() > 4 && (cell.back() == '!' || cell.back() == '?') &&
                          std::ranges::none_of(cell, [](char c) { return c >= 'a' && c <= 'z'; });
  if (is_shouted || cell == "#N/A" || cell == "#NV")
    line.fail(fmt::format("{} is a spreadsheet's error, where a value should be", in_quotes(cell)));
}

void mark_quoted_bits(std::vector<LineToken>& tokens) {
  const auto is_bits = [](const LineToken& token) {
    return token.text.size() > 2 && token.text.find_first_not_of("01") == kNotFound;
  };
  if (std::ranges::count(tokens, TokenType::quote, &LineToken::type) == 0 ||
      std::ranges::any_of(tokens, [&](const LineToken& token) {
        return token.type == TokenType::number && !is_bits(token);
      })) {
    return;
  }
  for (LineToken& token : tokens) {
    if (token.type == TokenType::number) token.type = TokenType::marks;
  }
}

bool reads_as_word(std::string_view token) {
  const std::size_t middle = token.find_first_not_of(kDigits);
  const bool is_size = middle != kNotFound && middle > 0 && token[middle] == 'x' &&
                       is_digits(token.substr(middle + 1));
  const bool is_date = middle == 4 && token.size() >= 10 && token[middle] == '-' && token[7] == '-';
  return is_size || is_date ||
         std::ranges::count_if(token, [](char c) { return is_letter(c) || (c & 0x80) != 0; }) > 1;
}

}  // namespace nqueens::notation
