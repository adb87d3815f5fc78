#include "host/io/notation/segments.hpp"

#include <fmt/format.h>

#include <utility>

#include "host/support/strings.hpp"

namespace nqueens::notation {
namespace {

using enum TokenType;
using Role = Segment::Role;

void add_cell(const LineToken& token, Segment& segment) {
  const std::size_t characters =
      token.type == marks
          ? token.text.size() - std::ranges::count_if(token.text, is_continuation_byte)
          : 1;
  segment.cells += std::max<std::size_t>(1, characters);
  if (token.type == number) ++segment.numbers;
  if (token.type == decimal) ++segment.decimals;
}

/// Decides whether the semicolons, bars and quotes of a line divide cells, as in `1;3;0;2`, or
/// rows, as in `1 3 0 2; 2 0 3 1`.
class Dividers {
 public:
  /// `cells` is the size of the segment so far.
  bool ends_segment(TokenType divider, std::size_t cells) {
    const std::size_t since_last = cells - std::exchange(cells_at_last_, cells);
    if (divider == quote) is_quoted_ = !is_quoted_;
    if (divider != quote && since_last == 1) divide_cells_ = true;
    const bool opens_quote = divider == quote && is_quoted_;
    return since_last > 1 && !opens_quote && !divide_cells_;
  }

  void start_segment() {
    cells_at_last_ = 0;
    divide_cells_ = false;
  }

 private:
  std::size_t cells_at_last_ = 0;
  bool divide_cells_ = false;
  bool is_quoted_ = false;
};

/// Whether the segment follows `fitness = [` or the like.
bool is_other_data(const Segment& segment, Tokens tokens) {
  return at(tokens, segment.begin - 4).type >= assign &&
         is_one_of(fold_name(at(tokens, segment.begin - 3).text),
                   {"fitness", "scores", "conflicts", "history", "times", "seeds"});
}

/// Checks that the word before three or more numbers can be their label.
void require_label(const LineToken& word, const Segment& segment, const SourceText& line) {
  if (segment.is_bracketed || is_digit(word.text[0])) fail_at_word(word, line);
  if (segment.cells == 3) {
    line.fail(fmt::format("{} begins no placement. If it is a title, put # before it",
                          in_quotes(trim(line.text))));
  }
}

Role role_among_words(const Segment& segment, Tokens tokens, const SourceText& line) {
  const LineToken& before = at(tokens, segment.begin - 1);
  const LineToken& after = at(tokens, segment.end);
  const bool is_enclosed = segment.is_bracketed && before.type != word && after.type != word;
  const bool is_assigned = before.type == open && at(tokens, segment.begin - 2).type == assign;
  const bool runs_into_word = after.type == word && at(tokens, segment.end + 1).type != assign;
  const auto doubtful_unless = [](bool is_text) { return is_text ? Role::text : Role::doubtful; };
  if (2 * segment.decimals > segment.cells) return Role::text;
  if (segment.cells == 1) return doubtful_unless(!is_assigned || before.text != "[");

  if (segment.numbers < std::min<std::size_t>(segment.cells, 3)) {  // Marks.
    const bool is_short = segment.cells < 3 && (!is_enclosed || segment.numbers > 0);
    return doubtful_unless(is_short || (runs_into_word && segment.begin > 0));
  }
  if (runs_into_word && (segment.cells > 2 || before.text == "[")) fail_at_word(after, line);
  if (segment.cells == 2) return doubtful_unless(runs_into_word || before.type == word);
  if (before.type == word) require_label(before, segment, line);
  return is_assigned && is_other_data(segment, tokens) ? Role::doubtful : Role::data;
}

Role role_of(const Segment& segment, std::size_t most_cells, Tokens tokens,
             const LineContext& context) {
  const LineToken& before = at(tokens, segment.begin - 1);
  const bool goes_on = segment.is_bracketed && segment.end == tokens.size() &&
                       (before.text == "[" || tokens.back().type == comma);
  if ((segment.begin == 0 && context.continues_row) || (goes_on && before.type == open))
    return Role::data;
  // One cell beside a longer row is its number or its score, as in `[1] 2 4 1 3`.
  if (segment.cells == 1 && most_cells > 1 && before.type != semicolon) return Role::text;
  if (context.has_words) return role_among_words(segment, tokens, context.line);
  return context.is_commented ? Role::doubtful : Role::data;
}

}  // namespace

void find_segments(Tokens tokens, std::uint64_t depth, std::vector<Segment>& segments) {
  segments.clear();
  Segment segment{.is_bracketed = depth > 0};
  Dividers dividers;
  for (std::size_t i = 0; i <= tokens.size(); ++i) {
    const LineToken& token = at(tokens, i);
    if (token.is_cell()) {
      add_cell(token, segment);
      continue;
    }
    if (token.type == comma || (token.type == bar && depth == 0)) continue;
    const bool is_divider = token.type == semicolon || token.type == bar || token.type == quote;
    if (is_divider && !dividers.ends_segment(token.type, segment.cells)) continue;
    segment.end = i;
    if (segment.cells > 0) segments.push_back(segment);
    if (token.type == open) ++depth;
    if (token.type == close && depth > 0) --depth;
    segment = {.begin = i + 1, .is_bracketed = depth > 0};
    dividers.start_segment();
  }
}

void assign_roles(std::vector<Segment>& segments, Tokens tokens, const LineContext& context) {
  std::size_t most_cells = 0;
  for (const Segment& segment : segments) most_cells = std::max(most_cells, segment.cells);
  for (Segment& segment : segments) segment.role = role_of(segment, most_cells, tokens, context);
}

void fail_at_word(const LineToken& word, const SourceText& line) {
  line.fail(fmt::format("{} is not a number", in_quotes(word.text)));
}

}  // namespace nqueens::notation
