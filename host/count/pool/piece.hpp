// A piece is part of a count, which another process counts and rechecks as it would a short run.
// A piece and its report travel as text, so that process needs nothing else from this one.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "host/count/journal/header.hpp"
#include "host/schedule/device.hpp"
#include "host/schedule/record.hpp"

namespace nqueens::pool {

struct Piece {
  journal::Header header;
  std::vector<UnitRange> units;
  /// No batch is begun after this long. So a piece suits a worker of any speed.
  double seconds = 0;
  Resources resources;
  std::optional<int> depth;
};

struct DeviceReport {
  Device device;
  std::vector<Record> checked;
  std::string wrong_answer{};  ///< Empty unless it gave one.
  bool was_refused = false;    ///< That was in its first check, so it counted none of the piece.
};

struct Report {
  std::string host;
  std::vector<DeviceReport> devices;
  std::vector<std::string> notes;
  std::string failure;  ///< Empty if nothing went wrong.
};

[[nodiscard]] std::string to_text(const Piece& piece);
[[nodiscard]] std::string to_text(const Report& report);

// These throw `MachineError` if the text is from another version of nqueens.
[[nodiscard]] Piece parse_piece(std::string_view text);
[[nodiscard]] Report parse_report(std::string_view text);

/// Returns the report's text. A failure is part of that, beside any work that was checked.
[[nodiscard]] std::string count_piece(std::string_view text, const std::stop_token& stop = {});

}  // namespace nqueens::pool
