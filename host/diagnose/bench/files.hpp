// The files of `bench --out`.
#pragma once

#include <filesystem>

namespace nqueens::benchmarking {

/// Whether it is named like JSON, or is a folder that holds a bench.
[[nodiscard]] bool is_bench(const std::filesystem::path& path);

/// Makes the folder. Throws `InputError` if `save_bench` would replace a file of another kind
/// there.
void prepare_folder(const std::filesystem::path& directory);

}  // namespace nqueens::benchmarking
