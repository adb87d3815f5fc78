// A picture as data, and the gnuplot script that draws it. Titles and labels may hold any text; a
// series' label and a mark's note must be our own.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace nqueens::plotting {

/// Infinite values are drawn at the panel's ceiling.
struct Mark {
  double x = 0;
  double y = 0;
  double low = 0;  ///< The ends of the interval or the whiskers.
  double high = 0;
  double box_low = 0;
  double box_high = 0;
  std::string note{};  ///< Written above a box.
};

struct Series {
  std::string label;
  std::vector<Mark> marks{};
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
  log_curves,  ///< Joined points with their intervals, on a scale of logarithms.
};

struct Panel {
  std::string title;
  std::string x_label;
  std::string y_label;
  Style style = Style::points;
  std::vector<Tick> ticks{};      ///< If there are any, series are set side by side at each.
  std::optional<double> y_top{};  ///< By default, just above the data.
  double ceiling = 0;
  std::vector<Series> series{};
};

struct Figure {
  std::string name;  ///< Of its files.
  std::string title;
  std::string subtitle;
  std::vector<Panel> panels{};
};

/// Run in its own folder, it writes NAME.png and NAME.svg.
[[nodiscard]] std::string gnuplot_script(const Figure& figure);

}  // namespace nqueens::plotting
