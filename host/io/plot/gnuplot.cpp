#include "host/io/plot/gnuplot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "host/support/file_kind.hpp"
#include "host/support/files.hpp"
#include "host/support/process.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::plotting {
namespace {

constexpr FileKind kScriptFile{"a script that nqueens wrote", [](std::string_view start) {
                                 return start.starts_with(kScriptStart);
                               }};
constexpr FileKind kPngFile{"a PNG picture",
                            [](std::string_view start) { return start.starts_with("\x89PNG"); }};
constexpr FileKind kPdfFile{"a PDF picture",
                            [](std::string_view start) { return start.starts_with("%PDF"); }};
constexpr FileKind kSvgFile{"an SVG picture from gnuplot", [](std::string_view start) {
                              return start.starts_with("<?xml") &&
                                     start.find("Produced by GNUPLOT") != std::string_view::npos;
                            }};

/// Returns false if gnuplot is not installed. gnuplot runs in the script's folder, so it never has
/// to parse a user's path.
bool run_gnuplot(const std::filesystem::path& script, const std::stop_token& stop) {
  const std::optional<ProcessResult> run =
      run_process({"gnuplot", "--default-settings", script.filename().string()},
                  {.folder = script.parent_path(), .stop = stop});
  if (run && !run->succeeded && !stop.stop_requested()) {
    throw MachineError(
        fmt::format("gnuplot failed on '{}'; run it there to see why. It needs the cairo terminals",
                    script.string()));
  }
  return run.has_value();
}

}  // namespace

void require_replaceable_figures(std::span<const std::string_view> names,
                                 const std::filesystem::path& folder) {
  require_folder_or_nothing(folder.parent_path());
  require_folder_or_nothing(folder);
  std::vector<PlannedOutput> outputs;
  for (const std::string_view name : names) {
    const std::string stem = (folder / name).string();
    outputs.insert(outputs.end(), {{stem + ".gp", kScriptFile},
                                   {stem + ".png", kPngFile},
                                   {stem + ".svg", kSvgFile},
                                   {stem + ".pdf", kPdfFile}});
  }
  require_replaceable(outputs);
}

void remove_figures(std::span<const std::string_view> names, const std::filesystem::path& folder) {
  std::error_code absent;
  for (const std::string_view name : names) {
    for (const char* extension : {".gp", ".png", ".svg", ".pdf"})
      std::filesystem::remove((folder / name).concat(extension), absent);
  }
}

PlotResult draw(std::span<const Figure> figures, const std::filesystem::path& folder,
                const Control& control) {
  std::vector<std::string_view> names(figures.size());
  std::ranges::transform(figures, names.begin(), &Figure::name);
  require_replaceable_figures(names, folder);
  make_directory(folder);
  PlotResult result;
  for (const Figure& figure : figures) {
    write_file(result.scripts.emplace_back(folder / (figure.name + ".gp")), gnuplot_script(figure));
  }
  for (std::filesystem::path script : result.scripts) {
    if (!control.stop.stop_requested() && !run_gnuplot(script, control.stop)) {
      control.note(fmt::format(
          "gnuplot is not installed, so '{}' has scripts but no pictures; install it "
          "(apt-get install gnuplot-nox, or gnuplot from conda-forge) and run it on them there",
          folder.string()));
      break;
    }
    if (control.stop.stop_requested()) {
      control.note(fmt::format(
          "stopped before the pictures in '{}' were drawn; run gnuplot on the scripts there",
          folder.string()));
      break;
    }
    for (const char* extension : {".png", ".svg", ".pdf"})
      result.pictures.push_back(script.replace_extension(extension));
  }
  return result;
}

}  // namespace nqueens::plotting
