// A record as it was read from a journal.
#pragma once

#include <cstdint>
#include <vector>

#include "host/count/journal/entries.hpp"
#include "host/schedule/record.hpp"

namespace nqueens::journal {

struct StoredRecord : Record {
  Milliseconds time = 0;
  std::uint32_t source = 0;  ///< An index into `Contents::sources`.

  [[nodiscard]] bool is_version_1() const { return source == 0; }
};

using StoredRecords = std::vector<StoredRecord>;

}  // namespace nqueens::journal
