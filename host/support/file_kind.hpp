// Keeps an output from destroying a file of another kind. A kind is known by how its files begin.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace nqueens {

struct FileKind {
  /// Completes "'FILE' is not ...".
  std::string_view description;
  /// Takes the first few kilobytes of a file, without any byte-order mark.
  bool (*matches)(std::string_view start);
};

/// Whether the first line begins with these CSV columns, however a spreadsheet has quoted or
/// separated them.
[[nodiscard]] bool starts_with_columns(std::string_view start, std::string_view columns);

struct PlannedOutput {
  std::filesystem::path path;
  FileKind kind;
};

/// Throws `InputError` unless each path is free, or is an empty file, a file of its kind, a pipe or
/// a device such as /dev/null. It also throws if two of them are one file.
void require_replaceable(const std::vector<PlannedOutput>& outputs);

/// Throws `InputError` if stdout or stderr goes to this ordinary file, where the two would mix.
void require_not_redirected_to(const std::filesystem::path& path);

/// Throws `InputError` if something other than a folder has this name.
void require_folder_or_nothing(const std::filesystem::path& path);

}  // namespace nqueens
