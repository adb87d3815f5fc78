// Reads a whole journal, and trusts only the lines whose checksums are right.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "host/count/journal/lines.hpp"
#include "host/support/input_file.hpp"

namespace nqueens::journal {

constexpr bool is_same(const Record& a, const Record& b) {
  return a.units == b.units && a.solutions == b.solutions;
}

struct ParsedJournal {
  std::optional<RunIdentity> run;   ///< Nothing if the file is empty or ends in its header.
  std::optional<Shard> shard;       ///< Nothing if the header is damaged.
  std::uint64_t units = 0;          ///< In the whole board.
  std::vector<Record> records;      ///< Without the withdrawn ones.
  std::vector<Record> withdrawn;    ///< Unless recorded again later with the same count.
  std::vector<std::string> notes;   ///< Messages for the user about damaged lines.
  std::uint64_t bytes_to_keep = 0;  ///< The file's length without an incomplete last line.
  bool lacks_line_end = false;      ///< The last line is valid, but has no line ending.
};

/// Throws `InputError` if the file cannot be read, is not a journal, or is from a newer version. A
/// stop request acts as the end of the file. If the header is damaged, records are still recognised
/// if they are for a plain board or the `expected` one.
[[nodiscard]] ParsedJournal read(InputFile file, const std::optional<Board>& expected);

/// The same for a path, where "-" is stdin. The notes also go to `control`.
[[nodiscard]] ParsedJournal read(const std::filesystem::path& path, const Control& control,
                                 const std::optional<Board>& expected = {});

}  // namespace nqueens::journal
