// Reads a file of placements, in these steps:
//
//   text --RowReader--> rows --tidy_rows, gather_grids--> rows --Assembler--> placements --Verifier
//
// The layout is chosen from all the rows. In a large file of numbers it is chosen from the first of
// them, and the rest stream through, so such a file may be of any length.
#include "host/io/verify_text.hpp"

#include <fmt/format.h>

#include <utility>

#include "host/io/notation/assembler.hpp"
#include "host/io/notation/grids.hpp"
#include "host/io/notation/json_placements.hpp"
#include "host/io/notation/row_reader.hpp"
#include "host/io/notation/tidy.hpp"
#include "host/support/input_file.hpp"
#include "host/support/progress_reporter.hpp"
#include "host/support/text_normaliser.hpp"
#include "host/system/memory.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace notation {
namespace {

/// A file with more text than this, in more rows than this, is large.
constexpr std::size_t kHeadBytes = std::size_t{1} << 18;
constexpr std::size_t kHeadRows = 16;

std::string describe_margins(Margins margins) {
  if (!margins.index) return "the first row is a header";
  return margins.header ? "the first row is a header and the others are numbered"
                        : "the first number of each row only numbers it";
}

std::string_view flags_for(Margins margins) {
  if (!margins.index) return "--header or --no-header";
  return margins.header ? "--header --index, or --no-header --no-index" : "--index or --no-index";
}

class PlacementFile {
 public:
  PlacementFile(std::string_view file, const TextSupplier& more, const VerifyOptions& options)
      : options_(&options),
        verifier_(file, options),
        more_(&more),
        reader_(verifier_.source(), rows_) {}

  VerifyResult verify() {
    fill(kHeadBytes);
    if (!read_json()) read_head();
    if (!is_read_ && has_grid(rows_, verifier_.declared())) read_whole();
    if (is_stopped()) return {};

    const SourceText& source = verifier_.source();
    tidy_rows(rows_, source);
    for (const Row& row : rows_) {
      if (row.kind == Row::Kind::size_fact)
        verifier_.state_size(row.cells[0], Verifier::Scope::file);
    }
    if (is_read_) join_wrapped_rows(rows_, verifier_.declared(), source);
    if (!has_only_lists_) gather_grids(rows_, verifier_.declared(), source);
    split_size_lines(rows_, verifier_.declared());

    Margins margins = choose_margins();
    Assembler assembler = start(rows_, margins, verifier_);
    rows_ = std::vector<Row>();
    reader_.stream_to([&](Row& row) {
      if (trim_margins(row, margins)) assembler.take(row);
    });
    while (!is_read_ && !is_stopped()) read_more();
    if (is_stopped()) return {};
    assembler.finish();
    return verifier_.finish();
  }

 private:
  [[nodiscard]] bool is_stopped() const { return options_->control.stop.stop_requested(); }

  void fill(std::size_t bytes) {
    while (has_more_ && text_.size() < bytes) has_more_ = (*more_)(text_);
  }

  /// Reads a fixed amount, so that the result does not depend on how the text arrives.
  void read_more() {
    fill(kHeadBytes);
    if (text_.size() < kHeadBytes) {
      if (!is_stopped()) reader_.finish(text_);
      is_read_ = true;
      return;
    }
    const std::size_t used = reader_.read(std::string_view(text_).substr(0, kHeadBytes));
    text_.erase(0, used);
    bytes_read_ += used;
  }

  void read_head() {
    do {
      read_more();
    } while (!is_read_ && rows_.size() < kHeadRows);
  }

  void require_size_limit(std::size_t bytes) const {
    if (bytes <= kMaxFileBytes) return;
    throw InputError(fmt::format("'{}' is over {} MiB, which grids and JSON may not be",
                                 verifier_.source().file, kMaxFileBytes >> 20));
  }

  void read_whole() {
    while (!is_read_) {
      const std::size_t capacity = rows_.capacity();
      read_more();
      require_size_limit(bytes_read_);
      if (rows_.capacity() != capacity)
        require_memory(2.0 * sizeof(Row) * static_cast<double>(rows_.capacity()), "this file");
    }
  }

  bool read_json() {
    const std::size_t start = find_json_object(std::string_view(text_).substr(0, kHeadBytes));
    if (start == kNotFound) return false;
    fill(kMaxFileBytes + 1);
    require_size_limit(text_.size());
    if (is_stopped()) return false;
    const std::string_view titles = std::string_view(text_).substr(0, start);
    const std::uint64_t line = 1 + std::ranges::count(titles, '\n');
    const std::optional<JsonPlacements> json = read_json_placements(
        {verifier_.source().file, std::string_view(text_).substr(start), line});
    if (!json) return false;
    verifier_.declare(json->declared);
    has_only_lists_ = json->declared.base.has_value();
    reader_.finish(titles);
    for (const SourceText& list : json->lists) RowReader(list, rows_).finish(list.text);
    is_read_ = true;
    return true;
  }

  /// Trims the rows, chooses their layout and assembles them.
  Assembler start(std::vector<Row>& rows, Margins& margins, Verifier& verifier) const {
    std::vector<bool> is_header;
    is_header.reserve(rows.size());
    for (Row& row : rows) is_header.push_back(!trim_margins(row, margins));
    drop_rows(rows, is_header);
    Assembler assembler(choose_layout(rows, verifier.declared(), is_read_), verifier);
    for (Row& row : rows) assembler.take(row);
    return assembler;
  }

  /// Whether the rows so far are all valid with these margins.
  [[nodiscard]] bool are_valid(Margins margins) const {
    std::vector<Row> rows = rows_;
    Verifier trial = verifier_.silent_copy();
    try {
      start(rows, margins, trial).finish();
      return trial.finish().invalid == 0;
    } catch (const InputError&) {
      return false;
    }
  }

  /// The rows are taken as they stand unless the user says otherwise. Throws if they are then not
  /// valid, but would be without a likely header or index.
  [[nodiscard]] Margins choose_margins() const {
    // pandas ends a Series, which always has an index, with its type.
    const bool is_series = std::ranges::any_of(
        rows_, [](const Row& row) { return row.text.find("dtype: ") != kNotFound; });
    const Margins plain{options_->header.value_or(false), options_->index.value_or(is_series)};
    if (has_only_lists_) return plain;
    for (const Margins other : plausible_margins(rows_)) {
      if (other.header != options_->header.value_or(other.header) ||
          other.index != options_->index.value_or(other.index))
        continue;
      if (!are_valid(other) || are_valid(plain)) continue;
      verifier_.source().fail_at(
          std::ranges::find_if(rows_, &Row::has_cells)->line,
          fmt::format("this is valid if {}, and not if every number is data; give {}",
                      describe_margins(other), flags_for(other)));
    }
    return plain;
  }

  const VerifyOptions* options_;
  Verifier verifier_;
  const TextSupplier* more_;
  std::string text_;  ///< Supplied, and not yet read.
  bool has_more_ = true;
  std::size_t bytes_read_ = 0;
  bool is_read_ = false;
  bool has_only_lists_ = false;
  std::vector<Row> rows_;
  RowReader reader_;
};

}  // namespace
}  // namespace notation

VerifyResult verify_text(std::string_view file, const TextSupplier& more,
                         const VerifyOptions& options) {
  return notation::PlacementFile(file, more, options).verify();
}

VerifyResult verify_file(const std::filesystem::path& path, const VerifyOptions& options) {
  constexpr std::size_t kPieceBytes = 1 << 16;
  InputFile file(path, options.control.stop);
  TextNormaliser normaliser(file.name());
  std::error_code no_size;
  const std::uint64_t size = std::filesystem::file_size(path, no_size);
  ProgressReporter progress(options.control, size);
  std::uint64_t bytes_read = 0;
  std::string piece;
  const auto more = [&](std::string& text) {
    piece.clear();
    bytes_read += file.append_to(piece, kPieceBytes);
    if (!no_size) progress.tick(std::min(bytes_read, size));
    normaliser.normalise(piece, text);
    return !piece.empty();
  };
  return verify_text(file.name(), more, options);
}

}  // namespace nqueens
