#include "host/io/plot/figure.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "host/support/numbers.hpp"

namespace nqueens::plotting {
namespace {

// Okabe and Ito's palette, which colour-blind readers can tell apart. Series also differ in point
// shape and dash type.
constexpr std::array<std::string_view, 6> kColours{"#0072B2", "#E69F00", "#009E73",
                                                   "#CC79A7", "#D55E00", "#56B4E9"};
constexpr std::array<int, 6> kPointTypes{7, 5, 13, 9, 11, 15};
constexpr int kHollowTriangle = 8;
constexpr std::size_t kMaxMarkedPoints = 30;

/// Quotes text for gnuplot. Any character that could end the string or run a command from inside it
/// is escaped in octal. gnuplot reads three more digits after a leading 0.
std::string gnuplot_string(std::string_view text) {
  std::string result = "\"";
  for (const char character : text) {
    const bool is_special =
        std::string_view("\"\\`@\n\r").find(character) != std::string_view::npos;
    const int code = static_cast<unsigned char>(character);
    result += is_special ? fmt::format("\\{:0{}o}", code, code < 0100 ? 4 : 3)
                         : std::string(1, character);
  }
  return result + '"';
}

double min_tick_gap(const Panel& panel) {
  double gap = 1;
  for (std::size_t i = 1; i < panel.ticks.size(); ++i)
    gap = std::min(gap, panel.ticks[i].x - panel.ticks[i - 1].x);
  return gap;
}

/// The horizontal distance between neighbouring series at one tick.
double series_spacing(const Panel& panel) {
  if (panel.ticks.empty() || panel.style == Style::log_curves) return 0;
  const auto series = static_cast<double>(std::max<std::size_t>(panel.series.size(), 2));
  return min_tick_gap(panel) * (panel.style == Style::boxes ? 0.76 / series : 0.12);
}

/// gnuplot cannot shade between steps, so each mark is repeated at the next one's x.
std::vector<Mark> with_corners(const std::vector<Mark>& marks) {
  std::vector<Mark> corners;
  for (const Mark& mark : marks) {
    if (!corners.empty()) corners.emplace_back(corners.back()).x = mark.x;
    corners.push_back(mark);
  }
  return corners;
}

std::string data_block(const std::string& name, const Panel& panel, std::size_t series) {
  const double shift = series_spacing(panel) * (static_cast<double>(series) -
                                                (static_cast<double>(panel.series.size() - 1) / 2));
  const auto capped = [&](double value) { return std::isinf(value) ? panel.ceiling : value; };
  std::string text = fmt::format(
      "# {}: x, y, low, high, box low, box high, over the limit, note, hollow\n{} << END\n",
      gnuplot_string(panel.series[series].label), name);
  const std::vector<Mark>& marks = panel.series[series].marks;
  for (const Mark& point : panel.style == Style::steps ? with_corners(marks) : marks) {
    text += fmt::format("{:.10g} {:.6g} {:.6g} {:.6g} {:.6g} {:.6g} {:d} \"{}\" {:d}\n",
                        point.x + shift, capped(point.y), capped(point.low), capped(point.high),
                        capped(point.box_low), capped(point.box_high), std::isinf(point.y),
                        point.note, point.is_hollow);
  }
  return text + "END\n";
}

std::vector<std::string> series_clauses(const std::string& data, const Panel& panel,
                                        std::size_t series) {
  const std::string title = gnuplot_string(panel.series[series].label);
  const std::size_t number = panel.series[series].pen.value_or(series);
  const std::string pen = fmt::format("lc rgb '{}' lw 1.8", kColours.at(number % kColours.size()));
  const int point_type = kPointTypes.at(number % kPointTypes.size());
  const std::string line = fmt::format("{} using 1:2 with lines {} dt {}", data, pen, number + 1);
  if (panel.style == Style::lines) {
    if (panel.series[series].marks.size() > kMaxMarkedPoints)
      return {fmt::format("{} title {}", line, title)};
    return {fmt::format("{} using 1:2 with linespoints {} dt {} pt {} title {}", data, pen,
                        number + 1, point_type, title)};
  }
  if (panel.style == Style::steps) {
    return {fmt::format(
                "{} using 1:3:4 with filledcurves {} fs transparent solid 0.15 noborder notitle",
                data, pen),
            fmt::format("{} title {}", line, title)};
  }
  if (panel.style == Style::boxes) {
    const double width = 0.85 * series_spacing(panel);
    return {fmt::format("{} using 1:5:3:4:6:({}) with candlesticks whiskerbars 0.5 {} fs solid {} "
                        "border title {}",
                        data, width, pen, series == 0 ? 0.55 : 0.2, title),
            fmt::format("{} using 1:2:2:2:2:({}) with candlesticks lc rgb 'black' lw 2.5 notitle",
                        data, width),
            fmt::format("{} using 1:4:8 with labels offset 0,0.8 font ',9' notitle", data)};
  }
  std::vector<std::string> clauses{
      fmt::format("{} using 1:2:3:4 with yerrorbars {} ps 0 notitle", data, pen),
      fmt::format("{} using 1:($7 + $9 > 0 ? NaN : $2) with points {} pt {} ps 1.3 title {}", data,
                  pen, point_type, title),
      fmt::format("{} using 1:($7 > 0 ? $2 : NaN) with points {} pt {} ps 1.6 notitle", data, pen,
                  kHollowTriangle)};
  const std::vector<Mark>& marks = panel.series[series].marks;
  if (std::ranges::any_of(marks, &Mark::is_hollow)) {
    // Each of gnuplot's filled shapes comes just after its hollow form.
    clauses.push_back(
        fmt::format("{} using 1:($9 > 0 ? $2 : NaN) with points {} pt {} ps 1.6 notitle", data, pen,
                    point_type - 1));
  }
  if (std::ranges::any_of(marks, [](const Mark& mark) { return !mark.note.empty(); }))
    clauses.push_back(fmt::format("{} using 1:2:8 with labels left offset 1,-0.6 notitle", data));
  if (panel.style != Style::points) clauses.push_back(line + " notitle");
  return clauses;
}

double max_y(const Panel& panel) {
  double top = 0;
  for (const Series& series : panel.series) {
    for (const Mark& point : series.marks) {
      const double value = std::max(point.y, point.high);
      top = std::max(top, std::isinf(value) ? panel.ceiling : value);
    }
  }
  return top > 0 ? top : 1;
}

std::string x_axis(const Panel& panel) {
  if (panel.style == Style::steps)
    return "set logscale x\nset xtics autofreq\nset format x '%.0s%c'\nset autoscale xfix\n";
  if (panel.ticks.empty()) return "set xtics autofreq\nset xrange [0:5<*]\n";
  std::vector<std::string> ticks;
  ticks.reserve(panel.ticks.size());
  for (const Tick& tick : panel.ticks)
    ticks.push_back(fmt::format("{} {}", gnuplot_string(tick.label), tick.x));
  const double margin = 0.55 * min_tick_gap(panel);
  return fmt::format("set xtics ({})\nset xrange [{}:{}]\n", fmt::join(ticks, ", "),
                     panel.ticks.front().x - margin, panel.ticks.back().x + margin);
}

double y_top(const Panel& panel, const Figure& figure) {
  double top = 0;
  for (const Panel& other : figure.panels) {
    if (other.y_label == panel.y_label && other.group == panel.group)
      top = std::max(top, other.y_top.value_or(max_y(other)));
  }
  return 1.08 * top;
}

/// A logarithmic y axis that starts and ends at round numbers.
std::string log_y_axis(const Panel& panel) {
  const double high = max_y(panel);
  double low = high;
  for (const Series& series : panel.series) {
    for (const Mark& point : series.marks) low = std::min(low, point.low);
  }
  const std::vector<double> steps =
      high > 1000 * low ? std::vector{1.0} : std::vector{1.0, 2.0, 5.0};
  std::vector<double> values;
  for (auto power = static_cast<int>(std::floor(std::log10(low))) - 1;
       values.empty() || values.back() <= high; ++power) {
    for (const double step : steps) {
      const double value = step * std::pow(10, power);
      if (value < low) values.clear();
      if (values.empty() || values.back() <= high) values.push_back(value);
    }
  }
  std::vector<std::string> ticks;
  ticks.reserve(values.size());
  for (const double value : values)
    ticks.push_back(fmt::format("'{}' {:e}", format_quantity(value), value));
  return fmt::format("set yrange [{:e}:{:e}]\nset logscale y\nset ytics ({})\n", values.front(),
                     values.back(), fmt::join(ticks, ", "));
}

std::string y_axis(const Panel& panel, const Figure& figure) {
  if (panel.style == Style::log_curves) return log_y_axis(panel);
  return fmt::format("unset logscale y\nset ytics autofreq\nset yrange [0:{:.6g}]\n",
                     panel.style == Style::steps ? 1.05 * panel.y_top.value_or(max_y(panel))
                                                 : y_top(panel, figure));
}

std::string panel_commands(const Figure& figure, std::size_t index, std::string& data) {
  const Panel& panel = figure.panels[index];
  std::vector<std::string> clauses;
  bool over_the_limit = false;
  for (std::size_t series = 0; series < panel.series.size(); ++series) {
    const std::vector<Mark>& points = panel.series[series].marks;
    if (points.empty()) continue;
    const std::string name = fmt::format("$panel{}_series{}", index + 1, series + 1);
    data += data_block(name, panel, series);
    for (const std::string& clause : series_clauses(name, panel, series)) clauses.push_back(clause);
    over_the_limit = over_the_limit || std::ranges::any_of(points, [](const Mark& point) {
                       return std::isinf(point.high);
                     });
  }
  if (over_the_limit) {
    clauses.push_back(fmt::format("{} lc rgb '#666666' dt 3 notitle", panel.ceiling));
    clauses.push_back(fmt::format(
        "'+' using 1:(NaN) with linespoints lc rgb '#666666' dt 3 pt {} title 'unsolved'",
        panel.style == Style::boxes ? -1 : kHollowTriangle));
  }
  if (clauses.empty()) clauses.emplace_back("-1 lc rgb 'white' title 'no data'");
  return fmt::format("set title {}\nset xlabel {}\nset ylabel {}\n{}{}plot {}\n",
                     gnuplot_string(panel.title), gnuplot_string(panel.x_label),
                     gnuplot_string(panel.y_label), x_axis(panel), y_axis(panel, figure),
                     fmt::join(clauses, ", \\\n     "));
}

/// The commands that set a figure's size and key, and those that choose each format.
struct PageSetup {
  std::string layout;
  std::string png;
  std::string svg;
  std::string pdf;
};

PageSetup wide_page(std::size_t rows) {
  const std::size_t height = 120 + (440 * rows);
  return {
      "set bmargin 6.5\nset key bmargin center horizontal reverse Left samplen 2 maxrows 1",
      fmt::format("size 1300,{} noenhanced font 'sans,11'", height),
      fmt::format("size 1300,{} noenhanced font 'sans,14'", height),
      fmt::format("size 13in,{}in noenhanced font 'sans,14'", static_cast<double>(height) / 100)};
}

/// Sizes are in points. The PNG has 300 pixels to the inch, and the SVG 96.
PageSetup column_page(const Figure& figure) {
  constexpr double kWidth = 252;
  constexpr double kLine = 11;
  std::size_t key_lines = 1;
  for (const Panel& panel : figure.panels)
    key_lines = std::max(key_lines, panel.series.size() + (panel.ceiling > 0 ? 1 : 0));
  const auto heading_lines = static_cast<double>(2 + std::ranges::count(figure.subtitle, '\n'));
  const double panel_height = 160 + (kLine * static_cast<double>(key_lines));
  const double height =
      (kLine * heading_lines) + (panel_height * static_cast<double>(figure.panels.size()));
  const auto size = [&](double dots_per_inch) {
    return fmt::format("size {:.0f},{:.0f} noenhanced", kWidth * dots_per_inch / 72,
                       height * dots_per_inch / 72);
  };
  return {fmt::format("set bmargin {}\nset rmargin 2.5\nset tics scale 0.6\nset xlabel offset "
                      "0,0.4\nset title offset 0,-0.7\n"
                      "set key bmargin left vertical reverse Left samplen 2.5 maxcols 1",
                      key_lines + 4),
          size(300) + " font 'sans,8' fontscale 3.125 linewidth 2.2 dashlength 0.7 pointscale 2",
          size(96) + " font 'sans,10.67' linewidth 0.7",
          fmt::format("size 3.5in,{:.2f}in noenhanced font 'sans,10.67' linewidth 0.55 dashlength "
                      "0.7 pointscale 0.5",
                      height / 72)};
}

}  // namespace

std::string gnuplot_script(const Figure& figure) {
  const std::size_t columns =
      std::clamp<std::size_t>(figure.panels.size(), 1, figure.fits_column ? 1 : 2);
  const std::size_t rows = (figure.panels.size() + columns - 1) / columns;
  const PageSetup page = figure.fits_column ? column_page(figure) : wide_page(rows);
  std::string data;
  std::string panels;
  for (std::size_t panel = 0; panel < figure.panels.size(); ++panel)
    panels += panel_commands(figure, panel, data);
  return fmt::format(
      R"({start}{name}.gp
{data}
set grid ytics lc rgb '#dddddd' lt 1
set border 3
set tics nomirror out
{layout}
do for [format in 'png svg pdf'] {{
if (format eq 'png') {{
  set terminal pngcairo {png}
}}
if (format eq 'svg') {{
  set terminal svg {svg} background rgb 'white'
}}
if (format eq 'pdf') {{
  set terminal pdfcairo {pdf}
}}
set output '{name}.'.format
set multiplot layout {rows},{columns} title {title}."\n".{subtitle}
{panels}unset multiplot
unset output
}}
)",
      fmt::arg("start", kScriptStart), fmt::arg("name", figure.name), fmt::arg("data", data),
      fmt::arg("rows", rows), fmt::arg("columns", columns), fmt::arg("layout", page.layout),
      fmt::arg("png", page.png), fmt::arg("svg", page.svg), fmt::arg("pdf", page.pdf),
      fmt::arg("title", gnuplot_string(figure.title)),
      fmt::arg("subtitle", gnuplot_string(figure.subtitle)), fmt::arg("panels", panels));
}

}  // namespace nqueens::plotting
