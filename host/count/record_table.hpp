// The CSV that `merge --table` writes, with a row for each record. docs/formats.md has its columns.
#pragma once

#include <filesystem>
#include <stop_token>
#include <vector>

#include "host/count/journal/contents.hpp"
#include "host/count/journal/coverage.hpp"

namespace nqueens {

/// Throws `InputError` if the path is one of the journals, or holds anything but an earlier table.
void require_replaceable_table(const std::filesystem::path& path,
                               const std::vector<std::filesystem::path>& journals);

/// Throws `Stopped`, and then leaves any earlier table as it was.
void write_record_table(const std::filesystem::path& path, const journal::Terms& terms,
                        const std::vector<journal::Source>& sources,
                        const std::stop_token& stop = {});

}  // namespace nqueens
