#include "host/apps/cli/placement_output.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "host/io/values.hpp"
#include "nqueens/draw.hpp"

namespace nqueens::cli {
namespace {

constexpr std::size_t kRowsAtOnce = 1024;

/// Ten digits and a separator; `put_number` may write a few bytes past its end.
constexpr std::size_t kBytesPerRow = 16;

constexpr std::uint32_t kQuadLimit = 10'000;

struct Quads {
  std::array<std::array<char, 4>, kQuadLimit> padded{};
  std::array<std::array<char, 4>, kQuadLimit> bare{};
  std::array<std::uint8_t, kQuadLimit> bare_size{};

  Quads() {
    for (std::uint32_t number = 0; number < kQuadLimit; ++number) {
      fmt::format_to(padded[number].data(), "{:04}", number);
      const char* end = fmt::format_to(bare[number].data(), "{}", number);
      bare_size[number] = static_cast<std::uint8_t>(end - bare[number].data());
    }
  }
};

/// Four digits at a time, with no branch on how many there are among the first four.
char* put_number(char* at, std::uint32_t number, const Quads& quads) {
  if (number < kQuadLimit) {
    std::memcpy(at, quads.bare[number].data(), 4);
    return at + quads.bare_size[number];
  }
  at = put_number(at, number / kQuadLimit, quads);
  std::memcpy(at, quads.padded[number % kQuadLimit].data(), 4);
  return at + 4;
}

}  // namespace

std::string_view to_string(Format format) {
  if (format == Format::list) return "list";
  if (format == Format::grid) return "grid";
  return format == Format::json ? "json" : "svg";
}

void FormatFlags::add_to(Command& command, const std::string& format_help) {
  command.add_option("--format", "list|grid|json|svg", format, format_help);
  command.add_flag("--one-based", one_based, "Number rows and columns from 1");
}

std::optional<Format> FormatFlags::parse(const OutputFlags& output) const {
  if (!format) return output.json ? std::optional(Format::json) : std::nullopt;
  const Format chosen =
      parse_choice("--format", *format, {Format::list, Format::grid, Format::json, Format::svg});
  if (output.json && chosen != Format::json) {
    throw InputError(fmt::format("--json and --format {} cannot both be printed", *format));
  }
  return chosen;
}

void ColumnWriter::write(std::span<const int> columns) {
  if (is_json_) stream_->write("[");
  for (std::size_t first = 0; first < columns.size(); first += kRowsAtOnce) {
    write_some(columns.subspan(first, std::min(kRowsAtOnce, columns.size() - first)));
  }
  end();
}

bool ColumnWriter::write(const Placement& placement, const std::stop_token& stop) {
  if (is_json_) stream_->write("[");
  std::array<int, kRowsAtOnce> columns{};
  for (int row = 0; row < placement.rows();) {
    if (stop.stop_requested()) return false;
    std::size_t count = 0;
    while (count < kRowsAtOnce && row < placement.rows()) columns[count++] = placement[row++];
    write_some(std::span(columns).first(count));
  }
  end();
  return true;
}

void ColumnWriter::write_some(std::span<const int> columns) {
  static const Quads kQuads;
  const std::string_view none = is_json_ ? "null" : "-";
  const char separator = is_json_ ? ',' : ' ';
  const int base = base_;
  char* at = stream_->room_for(kBytesPerRow * columns.size());
  for (const int column : columns) {
    at = column == kNoQueen ? std::ranges::copy(none, at).out
                            : put_number(at, column + base, kQuads);
    *at++ = separator;
  }
  stream_->filled_to(at);
}

void ColumnWriter::end() { stream_->replace_last(is_json_ ? ']' : '\n'); }

bool print_placement(const Board& board, const Placement& placement, Format format, int base,
                     const std::stop_token& stop) {
  ResultStream stream;
  if (format == Format::list) {
    if (!ColumnWriter(stream, format, base).write(placement, stop)) return false;
  } else {
    const std::array pictures{Picture{board, queens_of(placement)}};
    stream.write(format == Format::grid ? to_grid(pictures[0]) : to_svg(pictures, base));
  }
  stream.flush();
  return true;
}

std::string json_start(const Board& board, int base) {
  return fmt::format(R"({{"rows":{},"columns":{},"queens":{},"base":{},)", board.rows,
                     board.columns, board.queens_wanted(), base);
}

}  // namespace nqueens::cli
