#include "host/genetic/log_writer.hpp"

#include <fmt/format.h>

#include <utility>

#include "host/genetic/generation_log.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {

LogWriter::LogWriter(std::filesystem::path path, std::filesystem::path checkpoint, Control control)
    : path_(std::move(path)), checkpoint_(std::move(checkpoint)), control_(std::move(control)) {
  if (!is_stream(path_)) lock_.emplace(path_, "log");
}

void LogWriter::add(const Generation& generation) {
  if (!file_ && generation.number == 0) {
    file_.emplace(path_, OutputFile::Mode::replace).write(kLogHeader);
  } else if (!file_) {
    rewind_log(path_, generation.number - 1, read_checkpoint(checkpoint_).so_far.mean_fitness,
               control_);
    file_.emplace(path_, OutputFile::Mode::append);
  }
  try {
    if (failure_.empty()) file_->write(log_row(generation));
  } catch (const MachineError& error) {
    failure_ = error.what();
  }
}

std::string unsaved_output(const EvolveOptions& options, const std::optional<LogWriter>& log,
                           const EvolveResult& result) {
  if (log && !log->failure().empty()) return log->failure();
  if (options.checkpoint.empty() || result.best.empty() ||
      result.saved_generation == result.generation)
    return {};
  return fmt::format("'{}' could not be saved, and is still at generation {}",
                     options.checkpoint.string(), result.saved_generation.value_or(0));
}

}  // namespace nqueens
