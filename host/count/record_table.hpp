// The CSV that `merge --table` writes, with a row for each record. docs/formats.md has its columns.
#pragma once

#include <filesystem>
#include <vector>

#include "host/count/journal/contents.hpp"
#include "host/count/journal/coverage.hpp"

namespace nqueens {

/// Throws `InputError` unless the path is free, or holds an empty file or an earlier table.
void require_replaceable_table(const std::filesystem::path& path);

void write_record_table(const std::filesystem::path& path, const journal::Terms& terms,
                        const std::vector<journal::Source>& sources);

}  // namespace nqueens
