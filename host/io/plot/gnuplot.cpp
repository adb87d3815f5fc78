#include "host/io/plot/gnuplot.hpp"

#include <fmt/format.h>

#include "host/support/files.hpp"
#include "host/support/process.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::plotting {
namespace {

/// Returns false if gnuplot is not installed. gnuplot runs in the script's folder, so it never has
/// to parse a user's path.
bool run_gnuplot(const std::filesystem::path& script) {
  const std::optional<ProcessResult> run =
      run_process({"gnuplot", "--default-settings", script.filename().string()},
                  {.folder = script.parent_path()});
  if (run && !run->succeeded) {
    throw MachineError(fmt::format(
        "gnuplot failed on '{}'; run it there to see why. It needs the pngcairo terminal",
        script.string()));
  }
  return run.has_value();
}

}  // namespace

PlotResult draw(std::span<const Figure> figures, const std::filesystem::path& folder,
                const Control& control) {
  make_directory(folder);
  PlotResult result;
  for (const Figure& figure : figures) {
    write_file(result.scripts.emplace_back(folder / (figure.name + ".gp")), gnuplot_script(figure));
  }
  for (std::filesystem::path script : result.scripts) {
    if (control.stop.stop_requested()) break;
    if (!run_gnuplot(script)) {
      control.note(fmt::format(
          "gnuplot is not installed, so '{}' has scripts but no pictures; install it "
          "(apt-get install gnuplot-nox, or gnuplot from conda-forge) and run it on them there",
          folder.string()));
      break;
    }
    for (const char* extension : {".png", ".svg"})
      result.pictures.push_back(script.replace_extension(extension));
  }
  return result;
}

}  // namespace nqueens::plotting
