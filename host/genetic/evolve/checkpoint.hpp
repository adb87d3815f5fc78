// A run's checkpoint file: its settings, its result so far, and its populations as they are just
// before the next generation is bred. Random numbers need no state. docs/internals/stored-files.md
// has the layout.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "host/genetic/evolve/island_model.hpp"
#include "host/support/file_kind.hpp"
#include "host/support/input_file.hpp"

namespace nqueens::genetic {

inline constexpr std::string_view kCheckpointStart = "nqueens-checkpoint ";
inline constexpr FileKind kCheckpointFile{
    "a checkpoint", [](std::string_view start) { return start.starts_with(kCheckpointStart); }};

/// Throws `InputError` unless the path is free, or has an empty file or a checkpoint.
void require_checkpoint_file(const std::filesystem::path& path);

/// Whether an ordinary file begins as a checkpoint does.
[[nodiscard]] bool is_checkpoint(const std::filesystem::path& path);

/// Each method throws `InputError` if the file is damaged.
class CheckpointReader {
 public:
  /// Reads the header and the board.
  explicit CheckpointReader(const std::filesystem::path& path);

  [[nodiscard]] const SavedRun& saved() const { return saved_; }

  /// Throws `InputError` if the file is of another run. A plan with no start matches any.
  void require_run(const RunPlan& plan) const;

  /// Fills the model from the rest of the file. Returns false after a stop, when the model is of no
  /// use.
  [[nodiscard]] bool load(IslandModel& model, const std::stop_token& stop);

 private:
  void read_header();
  [[nodiscard]] std::string read_bytes(std::size_t count);
  template <class Value>
  [[nodiscard]] std::vector<Value> read_values(std::size_t count);
  /// Reads the checksum of all that came before it.
  void require_checksum(std::string_view otherwise);
  [[noreturn]] void refuse_as_damaged(std::string_view why) const;

  InputFile input_;
  std::uint32_t checksum_ = 0;  ///< Of all that has been read.
  int version_ = 0;
  std::uint32_t start_checksum_ = 0;
  std::uint64_t last_solution_in_ = 0;
  SavedRun saved_;
};

/// Replaces the file atomically, or throws and leaves it. `check` is called before the file is
/// written and before it is renamed, and may throw.
void save_checkpoint(const std::filesystem::path& path, const RunPlan& plan, IslandModel& model,
                     const std::function<void()>& check);

}  // namespace nqueens::genetic
