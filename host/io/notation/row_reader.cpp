#include "host/io/notation/row_reader.hpp"

#include <fmt/format.h>

#include <bit>
#include <utility>

#include "host/io/notation/decoration.hpp"
#include "host/io/notation/named_squares.hpp"
#include "host/support/strings.hpp"
#include "host/system/memory.hpp"

namespace nqueens::notation {
namespace {

using enum TokenType;

/// Lines longer than this are read in parts.
constexpr std::size_t kPartBytes = 1 << 16;
/// How far past that a place to cut is looked for.
constexpr std::size_t kCutBytes = 1 << 15;

/// Where to cut a long line: after a bracket if there is one, so that `queen(1, 2)` stays whole.
std::size_t end_of_part(std::string_view line) {
  const std::string_view window = line.substr(kPartBytes, kCutBytes);
  for (const std::string_view ends : {")]}", ",;", " \t"}) {
    // `find_first_of` is many times slower.
    std::size_t cut = kNotFound;
    for (const char last : ends) cut = std::min(cut, window.find(last));
    if (cut != kNotFound) return kPartBytes + cut + 1;
  }
  return kPartBytes + kCutBytes;
}

/// Whether the line is only what a list of numbers usually has, so that it needs no cleaning.
bool is_plain(std::string_view line) {
  unsigned others = 0;
  for (const char c : line)
    others |= static_cast<unsigned>(!is_digit(c) && c != ' ' && c != ',' && c != '[' && c != ']');
  return others == 0 && !trim(line).starts_with("[,");
}

/// The number of rows in `[1 3 0 2 \n 2 0 3 1]`, which is a matrix and not a list that wraps.
std::size_t rows_in(const std::vector<Cell>& cells, std::size_t width) {
  if (width < 3 || cells.size() % width != 0) return 1;
  const std::size_t rows = cells.size() / width;
  const Cell max = std::ranges::max(cells);
  const bool is_matrix =
      max <= 1 ? rows == width || !side_of_square(cells.size()) : std::cmp_less_equal(max, width);
  return is_matrix ? rows : 1;
}

/// Throws unless the tokens are two numbers with a comma between them.
void require_pair(Tokens tokens, const SourceText& line) {
  for (const LineToken& token : tokens) {
    if (token.type != number && token.type != comma) fail_at_word(token, line);
  }
  if (tokens.size() != 3 || tokens[0].type != number || tokens[2].type != number)
    line.fail("a queen needs one number for its row and one for its column");
}

}  // namespace

std::size_t RowReader::read(std::string_view text) {
  for (std::size_t used = 0;;) {
    const std::string_view rest = text.substr(used, kPartBytes + kCutBytes);
    const std::size_t line_end = rest.find('\n');
    const bool is_complete = line_end != kNotFound;
    if (!is_complete && rest.size() < kPartBytes + kCutBytes) return used;
    const std::size_t size = is_complete ? line_end : end_of_part(rest);
    const std::string_view line = rest.substr(0, size);
    if (!is_in_comment_ && !take_plain_numbers(line)) take_line(line, is_complete);
    used += size + (is_complete ? 1 : 0);
    is_mid_line_ = !is_complete;
    if (!is_complete) continue;
    if (depth_ == 0) end_row();
    if (cells_on_first_line_ == 0) cells_on_first_line_ = row_.cells.size();
    before_ = std::max(before_, Break::line);
    is_in_comment_ = false;
    ++source_.line;
  }
}

void RowReader::finish(std::string_view text) {
  text.remove_prefix(read(text));
  read(std::string(text) + '\n');
  if (depth_ > 0) source_.fail_at(bracket_line_, "this bracket is never closed");
  keep_header_as_squares();
}

/// Does what `take_line` would, without tokens. Returns false if the line needs them.
bool RowReader::take_plain_numbers(std::string_view line) {
  if (header_ || commas_ > 1 || !plain_.parse(line)) return false;
  source_.text = line;
  std::vector<Cell>& cells = row_.cells;
  row_.has_commas = row_.has_commas || plain_.has_commas || (commas_ > 0 && !cells.empty());
  if (cells.empty()) start_row();
  if (cell_tokens_ == 0) first_number_ = plain_.first;
  grow_list(cells, plain_.values.size(), source_);
  cells.insert(cells.end(), plain_.values.begin(), plain_.values.end());
  cell_tokens_ += plain_.values.size();
  commas_ = plain_.ends_in_comma ? 1 : 0;
  return true;
}

void RowReader::take_line(std::string_view line, bool is_complete) {
  source_.text = line;
  bool is_commented = false;
  const bool is_whole = is_complete && !is_mid_line_;
  const bool is_numbers = is_plain(line);
  if (!is_numbers) {
    reject_error_cells(source_);
    line = without_decoration(line, cleaned_);
    const std::size_t size = line.size();
    is_commented = trim(line).substr(0, 1).find_first_of("#%$") == 0;
    line = is_commented_axis(line) ? line.substr(line.find('#') + 1) : before_comment(line);
    is_in_comment_ = line.size() < size && !is_complete;
    if ((size > 0 && trim(line).empty() && is_commented) || is_border(line)) return;
    source_.text = line;
  }
  if (is_whole && depth_ == 0 && (header_ || !is_numbers || line.find(",,") != kNotFound) &&
      take_table_line(line)) {
    return;
  }
  tokenise(source_.text, tokens_);
  if (!is_numbers && take_named_squares()) return;
  if (!is_numbers) mark_quoted_bits(tokens_);
  take_segments(is_commented);
}

/// `a1 a2 a3` is a header only if a table follows it.
void RowReader::keep_header_as_squares() {
  if (!header_squares_.empty()) header_.reset();
  for (Row& row : std::exchange(header_squares_, {})) on_row_(row);
}

bool RowReader::take_header(std::string_view line) {
  const bool may_be_header =
      std::ranges::any_of(line, [](char c) { return is_letter(c) && c != 'Q'; }) ||
      line.find("Q2") != kNotFound;
  std::optional<TableHeader> header = may_be_header ? TableHeader::parse(line) : std::nullopt;
  if (!header) return false;
  tokenise(line, tokens_);
  keep_header_as_squares();
  const auto is_short_name = [](const LineToken& token) {
    return token.type >= word && token.text.size() <= 3;
  };
  if (std::ranges::all_of(tokens_, is_short_name))
    header_squares_ = read_named_squares(tokens_, source_);
  for (Row& row : header_squares_) row.line = source_.line;
  if (!header_squares_.empty()) header_squares_[0].before = before_;
  header_ = std::move(header);
  before_ = Break::list;
  return true;
}

/// Returns false if the line is still to be read. It may then have been cut down to its data.
bool RowReader::take_table_line(std::string_view line) {
  if (take_header(line)) return true;
  if (header_ && before_ == Break::list && header_->is_underline(line)) return true;
  if (!header_squares_.empty()) {
    tokenise(line, tokens_);
    if (!read_named_squares(tokens_, source_).empty()) keep_header_as_squares();
  }
  if (std::optional<std::string> data = header_ ? header_->data_of(line) : std::nullopt) {
    cleaned_ = *std::move(data);
    line = cleaned_;
    tokenise(line, tokens_);
    if (header_ && header_->has_squares()) {
      require_pair(tokens_, source_);
      add({.kind = Row::Kind::named, .cells = {tokens_[0].value, tokens_[2].value}});
      return true;
    }
    if (std::ranges::count(tokens_, word, &LineToken::type) == 0) header_squares_.clear();
    source_.text = line;
  }
  std::vector<Cell> cells = cells_with_blanks(line);
  if (cells.empty()) return false;
  add({.is_doubtful = std::ranges::count(cells, kBlank) == std::ssize(cells),
       .cells = std::move(cells)});
  return true;
}

bool RowReader::take_named_squares() {
  std::vector<Row> rows = read_named_squares(tokens_, source_);
  if (rows.empty()) return false;
  // In `q1 = 5, best = [1, 3, 0, 2]` the list is the data.
  if (rows[0].is_doubtful || rows[0].kind == Row::Kind::atom) {
    find_segments(tokens_, depth_, segments_);
    if (std::ranges::any_of(segments_, [](const Segment& each) { return each.cells > 2; }))
      return false;
  }
  end_row();
  for (Row& row : rows) add(std::move(row));
  for (const LineToken& token : tokens_) {
    if (token.type == open && depth_++ == 0) bracket_line_ = source_.line;
    if (token.type == close && depth_ > 0) --depth_;
  }
  return true;
}

void RowReader::take_segments(bool is_commented) {
  const bool has_words = std::ranges::any_of(
      tokens_, [](const LineToken& token) { return token.type == word || token.type == assign; });
  find_segments(tokens_, depth_, segments_);
  assign_roles(segments_, tokens_, {source_, has_words, is_commented, !row_.cells.empty()});
  const auto is_text = [](const Segment& each) { return each.role == Segment::Role::text; };
  if (has_words && std::ranges::all_of(segments_, is_text)) {
    take_text();
    if (tokens_.back().type != open) return;
  }
  if (tokens_.empty() && !is_mid_line_) before_ = std::max(before_, Break::gap);

  auto segment = segments_.begin();
  for (std::size_t i = 0; i < tokens_.size(); ++i) {
    bool closes_cells = !row_.cells.empty();
    if (segment != segments_.end() && segment->begin == i) {
      if (!is_text(*segment)) take_cells(*segment);
      closes_cells = true;
      i = segment++->end;
      if (i == tokens_.size()) break;
    } else if (tokens_[i].type == comma || tokens_[i].type == quote) {
      continue;
    }
    take_bracket(tokens_[i], closes_cells);
  }
}

void RowReader::start_row() {
  row_.line = source_.line;
  row_.before = std::exchange(before_, Break::none);
  row_.is_indented = source_.text.starts_with(' ') || source_.text.starts_with('\t');
}

/// Returns the tokens without any line number before them.
Tokens RowReader::start_row(const Segment& segment, Tokens tokens) {
  start_row();
  row_.is_doubtful = segment.role == Segment::Role::doubtful;
  row_.is_labelled = at(tokens_, segment.begin - 1).type == word;
  // The `1.` of `1. 2 4 1 3` numbers the line, unlike that of `1. 3. 0. 2.`
  const LineToken& second = at(tokens, 1);
  const bool is_numbered = !segment.is_bracketed && tokens[0].type == number &&
                           tokens[0].text.ends_with('.') && second.is_cell() &&
                           (second.type == marks || second.text.find('.') == kNotFound);
  return tokens.subspan(is_numbered ? 1 : 0);
}

void RowReader::take_cells(const Segment& segment) {
  std::vector<Cell>& cells = row_.cells;
  Tokens tokens = Tokens(tokens_).subspan(segment.begin, segment.end - segment.begin);
  if (cells.empty()) tokens = start_row(segment, tokens);
  grow_list(cells, segment.cells, source_);
  for (const LineToken& token : tokens) {
    if (token.type == comma || token.type == semicolon) ++commas_;
    if (!token.is_cell()) continue;
    if (token.type == decimal) source_.fail("a column must be a whole number");
    if (commas_ > 1 && !cells.empty())
      source_.fail(
          "an entry is left out; write - for a row with no queen, or . for an empty square");
    row_.has_commas = row_.has_commas || (commas_ > 0 && !cells.empty());
    commas_ = 0;
    // `2 0100` is a numbered row of a matrix.
    const bool is_bits = cell_tokens_ == 1 && segment.cells == 2 && token.text.size() > 3 &&
                         token.text[0] == '0' && is_digits(token.text) &&
                         !first_number_.starts_with('0');
    if (token.type == marks || is_bits) {
      append_marks(token.text, cells);
    } else {
      cells.push_back(token.value);
    }
    if (cell_tokens_++ == 0) first_number_ = token.type == number ? token.text : "";
  }
}

/// Takes a token that ends a row.
void RowReader::take_bracket(const LineToken& token, bool closes_cells) {
  if (token.type == close && depth_ == 0 && row_.cells.size() > 1)
    source_.fail("this bracket closes nothing");
  end_row();
  if (token.type == open && depth_++ == 0) bracket_line_ = source_.line;
  if (token.type != close || depth_ == 0) return;
  --depth_;
  if (!closes_cells) before_ = Break::list;
}

void RowReader::take_text() {
  const auto count = [&](TokenType type) {
    return std::ranges::count(tokens_, type, &LineToken::type);
  };
  const auto first_word = std::ranges::find(tokens_, word, &LineToken::type);
  const bool is_words = std::ranges::any_of(tokens_, [](const LineToken& token) {
    return token.type == word && reads_as_word(token.text);
  });
  if (count(assign) == 0 &&
      (!is_words || !row_.cells.empty() || (count(number) > 2 && count(number) > count(word))))
    fail_at_word(*first_word, source_);

  end_row();
  const std::string_view text = trim(source_.text);
  Row row{.kind = Row::Kind::text, .text = std::string(text.substr(0, 40))};
  const std::size_t last = tokens_.size() - (tokens_.back().type == semicolon ? 2 : 1);
  if (at(tokens_, last).type == number && at(tokens_, last - 1).type == assign) {
    row.cells = {tokens_[last].value};
    if (last == 2 && fold_name(tokens_[0].text) == "n") row.kind = Row::Kind::size;
  }
  const std::string name = fold_name(row.text);
  const bool is_heading = name.starts_with("answer") || name.starts_with("solution");
  const Break after = std::max(before_, is_heading ? Break::list : Break::gap);
  add(std::move(row));
  before_ = after;
}

void RowReader::end_row() {
  if (row_.cells.empty()) return;
  if (cell_tokens_ == 1 && first_number_.size() > 1 && is_digits(first_number_)) {
    row_.cells.resize(first_number_.size());
    std::ranges::transform(first_number_, row_.cells.begin(), [](char c) { return c - '0'; });
  }
  row_.is_run = cell_tokens_ == 1 && row_.cells.size() > 1;
  const std::size_t width = std::exchange(cells_on_first_line_, 0);
  const std::size_t count = depth_ == 1 ? rows_in(row_.cells, width) : 1;
  for (std::size_t i = 0; count > 1 && i < count; ++i) {
    const std::span cells = std::span(row_.cells).subspan(i * width, width);
    Row row{.before = i == 0 ? row_.before : Break::line,
            .line = row_.line + i,
            .cells = {cells.begin(), cells.end()}};
    on_row_(row);
  }
  if (count == 1) on_row_(row_);
  row_ = {.cells = std::move(row_.cells)};
  row_.cells.clear();
  cell_tokens_ = 0;
  commas_ = 0;
}

void RowReader::add(Row row) {
  row.line = source_.line;
  row.before = std::exchange(before_, Break::none);
  on_row_(row);
}

void grow_list(std::vector<int>& list, std::size_t more, const SourceText& at) {
  const std::size_t size = list.size() + more;
  if (size <= list.capacity()) return;
  if (size > kMaxBoardSide)
    at.fail(fmt::format("a placement may have at most {} rows", kMaxBoardSide));
  const std::size_t capacity =
      list.empty() ? size : std::min<std::size_t>(std::bit_ceil(size), kMaxBoardSide);
  require_memory(static_cast<double>(capacity * sizeof(int)), "this placement");
  list.reserve(capacity);
}

}  // namespace nqueens::notation
