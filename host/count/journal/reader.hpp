// Reads a journal, and trusts only the lines whose checksums hold.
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

struct Contents {
  std::optional<Run> run;         ///< Nothing if the file is empty, or ends within its header.
  std::optional<Shard> shard;     ///< Nothing if the header is damaged.
  std::uint64_t units = 0;        ///< Of the whole board.
  std::vector<Record> records;    ///< Those not withdrawn.
  std::vector<Record> withdrawn;  ///< Those withdrawn, and not recorded again the same.
  std::vector<std::string> notes;
  std::uint64_t kept_bytes = 0;  ///< All but a torn last line.
  bool lacks_line_end = false;
};

/// Throws `InputError` if it cannot be read, is no journal, or is of a newer version. A stop is
/// taken as the end of the file. Records under a damaged header are recognised if they are of a
/// plain board, or of the `expected` one.
[[nodiscard]] Contents read(InputFile file, const std::optional<Board>& expected);

/// As above. "-" is stdin. It passes on the notes.
[[nodiscard]] Contents read(const std::filesystem::path& path, const Control& control,
                            const std::optional<Board>& expected = {});

}  // namespace nqueens::journal
