// Makes a journal the size of a record run's.
#pragma once

#include <cstdint>
#include <filesystem>

namespace bench {

/// Writes a finished journal of N=28 with about this many records, from 64 GPUs. One group of a
/// hundred records in ten is withdrawn first.
void write_large_journal(const std::filesystem::path& file_path, std::uint64_t records);

}  // namespace bench
