#include "host/io/notation/tokens.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "host/io/notation/source.hpp"
#include "host/support/strings.hpp"

namespace nqueens::notation {
namespace {

using enum TokenType;

/// A `Cell` holds any number of this many digits.
constexpr std::size_t kSafeDigits = 9;

/// The token that each byte makes by itself: `end` for a space, and `word` for part of a longer
/// one.
constexpr auto kByteTypes = [] {
  std::array<TokenType, 256> types{};
  types.fill(word);
  const auto set = [&](std::string_view bytes, TokenType type) {
    for (const char byte : bytes) types.at(byte) = type;
  };
  set(" \t\f\v", end);
  set(":=", assign);
  set("[({", open);
  set("])}", close);
  set(",", comma);
  set(";", semicolon);
  set("|", bar);
  set("\"'", quote);
  return types;
}();

TokenType type_of(char byte) { return kByteTypes[static_cast<unsigned char>(byte)]; }

/// Whether the token is words or a name, rather than squares of a grid. `x.x`, `ooxo` and `00Q0`
/// are squares. `no`, `b4`, `10s` and `1..10` are not.
bool is_word(std::string_view text) {
  const std::string_view stem = text.substr(0, text.find_first_of(kDigits));
  const std::string_view rest = text.substr(stem.size());
  if (rest.find_first_of("23456789") != kNotFound ||
      (text.size() > 4 && is_digit(text[0]) && text.substr(1).starts_with("..1") &&
       is_digits(text.substr(3))))
    return true;
  const bool ends_in_index = is_digits(rest) && (rest.size() == 1 || rest[0] != '0');
  if (ends_in_index && (is_letter(text[0]) ? stem.size() < 3 : text == "#1")) return true;
  if (text[0] == '1' && text.back() == 's') return true;

  std::vector<Cell> cells;
  append_marks(text, cells);
  const std::size_t size = cells.size();
  std::ranges::sort(cells);
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  // Beyond ASCII, all but symbols (lead bytes C2, E2 and F0) count as letters.
  const auto letters = std::ranges::count_if(cells, [](Cell cell) {
    const bool is_symbol = cell > mark("\u00C0") ||
                           (cell <= mark("\u2000") && cell > mark("\u3000")) ||
                           (cell <= mark("\U0001F000") && cell > mark("\U00020000"));
    return is_letter_mark(cell) ? !is_queen(cell) : !is_symbol;
  });
  const bool has_no_repeat =
      cells.size() == size && std::ranges::count_if(cells, is_letter_mark) > 1;
  return has_no_repeat || letters > (size < 4 ? 1 : 2);
}

LineToken classify(std::string_view text) {
  if (text.size() == 1 && !is_digit(text[0])) return {text, marks};
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool has_digit_first = is_digit(text[text[0] == '-' && text.size() > 1 ? 1 : 0]);
  // `-1`, but not the row `-10-`.
  if (has_digit_first && error == std::errc{} && stop == text.data() + text.size()) {
    if (value != std::floor(value)) return {text, decimal};
    return {text, number, static_cast<Cell>(std::clamp<double>(value, -kTooLarge, kTooLarge))};
  }
  if (text.size() > 1 && is_letter(text[0]) && text.size() < 10) {
    const std::string name = fold_name(text);
    const bool ends_sentence = text.back() == '.';  // Prolog's `true.`
    if (!ends_sentence && (name == "true" || name == "nptrue")) return {text, number, 1};
    if (!ends_sentence && (name == "false" || name == "npfalse")) return {text, number, 0};
    if (name == "null" || name == "none" || name == "nan" || text == "NA")
      return {text, number, kNoQueen};
  }
  return {text, is_word(text) ? word : marks};
}

class Tokeniser {
 public:
  Tokeniser(std::string_view line, std::vector<LineToken>& tokens)
      : line_(line), rest_(line), tokens_(&tokens) {}

  void run() {
    while (!rest_.empty()) {
      const TokenType type = type_of(rest_[0]);
      if (type == end) {
        rest_.remove_prefix(1);
      } else if (type == word) {
        if (!take_plain_number()) take_long_token();
      } else if (!take_wrapped_cell()) {
        add(type, rest_.starts_with("=>") ? 2 : 1);
      }
    }
  }

 private:
  void add(TokenType type, std::size_t size, Cell value = 0) {
    tokens_->push_back({rest_.substr(0, size), type, value});
    rest_.remove_prefix(size);
  }

  [[nodiscard]] TokenType last_type() const { return at(*tokens_, tokens_->size() - 1).type; }

  /// The common case, kept apart for speed.
  bool take_plain_number() {
    std::size_t size = 0;
    Cell value = 0;
    for (; size < std::min(rest_.size(), kSafeDigits) && is_digit(rest_[size]); ++size)
      value = (10 * value) + (rest_[size] - '0');
    if (size == 0 || (size < rest_.size() && type_of(rest_[size]) == word)) return false;
    add(number, size, value);
    return true;
  }

  /// Takes a cell such as `[Q]`, or a blank one such as `' '` or `[ ]`.
  bool take_wrapped_cell() {
    const char first = rest_[0];
    if (first == '[' && rest_.size() > 2 && rest_[2] == ']') {
      const bool is_in_series = rest_.substr(3).starts_with('[') || line_.starts_with("[0][") ||
                                line_.starts_with("[1][");
      if (is_digit(rest_[1]) && !is_in_series) return false;
      tokens_->push_back({trim(rest_.substr(1, 1)), marks});
      rest_.remove_prefix(3);
      return true;
    }
    if (type_of(first) != quote || (last_type() != open && last_type() != comma)) return false;
    const std::size_t closing = rest_.find_first_not_of(' ', 1);
    if (closing == kNotFound || rest_[closing] != first) return false;
    tokens_->push_back({{}, marks});
    rest_.remove_prefix(closing + 1);
    return true;
  }

  /// The length of the arrow at `position`, or 0 if there is none.
  [[nodiscard]] std::size_t arrow_at(std::size_t position) const {
    const std::string_view text = rest_.substr(position);
    if (text.starts_with("\u2192")) return 3;
    const bool is_arrow = text.starts_with("->") || text.starts_with("<-");
    return is_arrow && text.size() > 2 && (text[2] == ' ' || is_digit(text[2])) ? 2 : 0;
  }

  void take_long_token() {
    if (const std::size_t size = arrow_at(0); size > 0) {
      add(assign, size);
      return;
    }
    // An XML tag is a label.
    if (const std::size_t size = rest_.starts_with('<') ? rest_.substr(0, 80).find('>') : kNotFound;
        size != kNotFound && size > 3 && is_letter(rest_[2])) {
      add(word, size);
      add(assign, 1);
      return;
    }
    std::size_t size = 1;
    while (size < rest_.size() && type_of(rest_[size]) == word &&
           !rest_.substr(size).starts_with("</") && arrow_at(size) == 0)
      ++size;
    const std::string_view text = rest_.substr(0, size);
    if (take_numpy_scalar(text) || take_prolog_pair(text)) return;
    tokens_->push_back(classify(text));
    rest_.remove_prefix(size);
  }

  /// `np.int64(3)`
  bool take_numpy_scalar(std::string_view text) {
    if (!text.starts_with("np.") || !rest_.substr(text.size()).starts_with('(')) return false;
    const std::string_view after = rest_.substr(text.size() + 1);
    const std::size_t size = after.find_first_not_of("-.0123456789");
    if (size == 0 || size == kNotFound || after[size] != ')') return false;
    tokens_->push_back(classify(after.substr(0, size)));
    rest_ = after.substr(size + 1);
    return true;
  }

  /// `1-3` or `1/3` in a list.
  bool take_prolog_pair(std::string_view text) {
    const std::size_t middle = text.find_first_of("-/");
    if (middle == kNotFound || (last_type() != open && last_type() != comma) ||
        !is_digits(text.substr(0, middle)) || !is_digits(text.substr(middle + 1))) {
      return false;
    }
    tokens_->insert(tokens_->end(), {classify(text.substr(0, middle)),
                                     {text.substr(middle, 1), assign},
                                     classify(text.substr(middle + 1))});
    rest_.remove_prefix(text.size());
    return true;
  }

  std::string_view line_;
  std::string_view rest_;
  std::vector<LineToken>* tokens_;
};

bool may_be_in_grid(const LineToken& token) {
  if (token.type == number) return token.text.find_first_of("23456789") == kNotFound;
  return token.type != word && token.type != assign && token.type != decimal;
}

}  // namespace

void tokenise(std::string_view line, std::vector<LineToken>& tokens) {
  tokens.clear();
  Tokeniser(line, tokens).run();
}

bool PlainNumbers::parse(std::string_view line) {
  values.clear();
  has_commas = ends_in_comma = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::size_t start = i;
    unsigned value = 0;
    for (; i < line.size() && is_digit(line[i]); ++i) value = (10 * value) + (line[i] - '0');
    if (const std::size_t digits = i - start; digits > 0) {
      // `0100` may be a row of a matrix.
      if (digits > kSafeDigits || (digits > 1 && line[start] == '0')) return false;
      if (values.empty()) first = line.substr(start, digits);
      values.push_back(static_cast<Cell>(value));
      has_commas = std::exchange(ends_in_comma, false) || has_commas;
    }
    if (i == line.size() || line[i] == ' ') continue;
    // Any other tab may mark a blank cell.
    if (line[i] == '\t' && i > start && i + 1 < line.size() && is_digit(line[i + 1])) continue;
    if (line[i] != ',' || values.empty() || std::exchange(ends_in_comma, true)) return false;
  }
  return !values.empty();
}

void append_marks(std::string_view text, std::vector<Cell>& cells) {
  if (text.empty()) cells.push_back(kBlank);
  while (!text.empty()) {
    std::size_t size = 1;
    while (size < text.size() && is_continuation_byte(text[size])) ++size;
    const std::string_view character = text.substr(0, size);
    // A variation selector only picks how the character before it is drawn.
    if (character != "\uFE0F" && character != "\uFE0E")
      cells.push_back(is_digit(text[0]) ? text[0] - '0' : mark(character));
    text.remove_prefix(size);
  }
}

std::string_view before_comment(std::string_view line) {
  line = line.substr(0, std::min(line.find("//"), line.find("/*")));
  constexpr std::string_view kMarkers = "#%$";
  std::vector<LineToken> tokens;
  bool is_in_grid = true;  // Whether all since the last label could be cells.
  for (std::size_t from = 0, marker = line.find_first_of(kMarkers); marker != kNotFound;) {
    const std::size_t next = line.find_first_of(kMarkers, marker + 1);
    const std::string_view before = line.substr(0, marker);
    const std::string_view after = line.substr(marker + 1, next - marker - 1);
    tokenise(before.substr(from), tokens);
    const bool follows_word = !tokens.empty() && tokens.back().type == word;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const bool is_row_number = i == 0 && from == 0 && tokens[i].type == number;
      is_in_grid =
          tokens[i].type == assign || (is_in_grid && (is_row_number || may_be_in_grid(tokens[i])));
    }
    const bool is_first = from == 0 && tokens.empty();
    tokenise(after, tokens);
    // `Solution #1` and `#1: ...` are labels.
    const bool is_ordinal = line[marker] == '#' && !after.empty() && is_digit(after[0]) &&
                            (follows_word || (is_first && at(tokens, 1).type == assign));
    // A row with a space after its first cell would have one after its second, unlike `# -----`.
    const bool is_banner = is_first && !tokens.empty() && type_of(after[0]) == end &&
                           tokens[0].text.size() > 1 &&
                           static_cast<unsigned char>(tokens[0].text[0]) < 0x80;
    if (!is_ordinal && (!is_in_grid || is_banner || !std::ranges::all_of(tokens, may_be_in_grid))) {
      const bool is_heading =
          before.find_first_not_of("#%$ \t") == kNotFound && !before.ends_with(' ');
      return is_heading ? std::string_view{} : before;
    }
    from = marker + 1;
    marker = next;
  }
  return line;
}

}  // namespace nqueens::notation
