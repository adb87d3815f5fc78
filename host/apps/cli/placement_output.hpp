// How placements are printed.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>

#include "host/apps/cli/flags.hpp"
#include "host/apps/cli/output.hpp"
#include "nqueens/board.hpp"

namespace nqueens::cli {

enum class Format : std::uint8_t { list, grid, json, svg };

[[nodiscard]] std::string_view to_string(Format format);

struct FormatFlags {
  Typed format;
  bool one_based = false;

  void add_to(Command& command, const std::string& format_help);

  [[nodiscard]] int base() const { return one_based ? 1 : 0; }

  /// Nothing if neither --format nor --json was given.
  [[nodiscard]] std::optional<Format> parse(const OutputFlags& output) const;
};

/// Writes each row's column, as `1 3 - 2` or as `[1,3,null,2]`.
class ColumnWriter {
 public:
  ColumnWriter(ResultStream& stream, Format format, int base)
      : stream_(&stream), is_json_(format == Format::json), base_(base) {}

  void write(std::span<const int> columns);

  /// False if it was stopped part of the way.
  bool write(const Placement& placement, const std::stop_token& stop = {});

 private:
  void write_some(std::span<const int> columns);
  void end();

  ResultStream* stream_;
  bool is_json_;
  int base_;
};

/// In any format but JSON. False if it was stopped part of the way.
bool print_placement(const Board& board, const Placement& placement, Format format, int base,
                     const std::stop_token& stop = {});

/// The start of a JSON object, up to the comma after what it says of the board.
[[nodiscard]] std::string json_start(const Board& board, int base);

}  // namespace nqueens::cli
