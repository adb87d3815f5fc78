// The files of `bench --out`.
#pragma once

#include <filesystem>

namespace nqueens::benchmarking {

/// Makes the folder. Throws `InputError` if `save_bench` would replace a file of another kind
/// there.
void prepare_folder(const std::filesystem::path& directory);

}  // namespace nqueens::benchmarking
