// Describes a figure as data, and turns it into a gnuplot script. Titles and labels are
// escaped. A point's note is not, so it must never come from user input.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nqueens::plotting {

/// An infinite value is drawn at the panel's `ceiling`.
struct Mark {
  double x = 0;
  double y = 0;
  double low = 0;  ///< The ends of the interval or the whiskers.
  double high = 0;
  double box_low = 0;
  double box_high = 0;
  std::string note{};  ///< Written above a box or a point.
  bool is_hollow = false;
};

struct Series {
  std::string label;
  std::vector<Mark> marks{};
  /// Chooses its colour, dashes and points. By default, it is the series' place in its panel.
  std::optional<std::size_t> pen{};
};

struct Tick {
  double x = 0;
  std::string label;
};

enum class Style : std::uint8_t {
  lines,
  points,
  joined_points,
  boxes,
  log_curves,  ///< Joined points with their intervals, on a logarithmic y axis.
  steps,  ///< Each value holds until the next x. From `low` to `high` is shaded. x is logarithmic.
};

struct Panel {
  std::string title;
  std::string x_label;
  std::string y_label;
  Style style = Style::points;
  std::vector<Tick> ticks{};      ///< If there are any, series are set side by side at each.
  std::optional<double> y_top{};  ///< By default, just above the data.
  double ceiling = 0;             ///< The y at which infinite values (unsolved runs) are drawn.
  std::vector<Series> series{};
  int group = 0;  ///< Panels of one group and one y label get the same range.
};

struct Figure {
  std::string name;  ///< The base name of its files.
  std::string title;
  std::string subtitle;
  std::vector<Panel> panels{};
  bool fits_column = false;  ///< 3.5 inches wide with 8-point text, and one panel above another.
};

/// How every script begins. Stored scripts are recognised by it.
inline constexpr std::string_view kScriptStart = "# Run in this folder: gnuplot ";

/// A script that writes NAME.png, NAME.svg and NAME.pdf to the folder that it is run in.
[[nodiscard]] std::string gnuplot_script(const Figure& figure);

}  // namespace nqueens::plotting
