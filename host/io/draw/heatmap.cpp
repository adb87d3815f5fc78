// Draws a heat map as SVG, in points, for one column of a paper.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "nqueens/errors.hpp"
#include "nqueens/sample.hpp"

namespace nqueens {
namespace {

constexpr double kPageWidth = 252;
constexpr double kMapLeft = 32;
constexpr double kMapTop = 30;
constexpr double kMapSize = 172;
constexpr double kKeyWidth = 8;
constexpr int kShades = 64;
/// A larger map is drawn in blocks, each the mean of its squares.
constexpr int kMaxCellsDrawn = 200;

/// Through five colours of viridis, whose lightness rises evenly, so that it survives printing in
/// grey.
std::string shade_colour(int shade) {
  constexpr std::array<std::array<double, 3>, 5> kStops{
      {{68, 1, 84}, {59, 82, 139}, {33, 145, 140}, {94, 201, 98}, {253, 231, 37}}};
  const double place = (shade + 0.5) / kShades * (kStops.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  std::string colour = "#";
  for (std::size_t i = 0; i < 3; ++i)
    colour += fmt::format("{:02x}", std::lround(std::lerp(kStops[below][i], kStops[below + 1][i],
                                                          place - static_cast<double>(below))));
  return colour;
}

/// The least of 1, 2 and 5 times a power of ten that cuts `range` into at most five steps.
double round_step(double range) {
  const double power = std::pow(10, std::floor(std::log10(range / 5)));
  for (const double step : {power, 2 * power, 5 * power}) {
    if (range / step <= 5) return step;
  }
  return 10 * power;
}

std::string svg_label(double x, double y, const char* anchor, const std::string& text,
                      bool is_upright = false) {
  return fmt::format(
      R"svg(<text transform="translate({:.1f} {:.1f}){}" text-anchor="{}">{}</text>)svg"
      "\n",
      x, y, is_upright ? " rotate(-90)" : "", anchor, text);
}

class HeatmapPicture {
 public:
  explicit HeatmapPicture(const HeatmapResult& map)
      : map_(&map),
        block_((std::max(map.rows, map.columns) + kMaxCellsDrawn - 1) / kMaxCellsDrawn),
        across_((map.columns + block_ - 1) / block_),
        means_(std::size_t{1} * across_ * ((map.rows + block_ - 1) / block_)),
        // A narrow board is stretched, so that it can be seen.
        width_(std::max(kMapSize / 4, kMapSize * std::min(1.0, 1.0 * map.columns / map.rows))),
        height_(std::max(kMapSize / 4, kMapSize * std::min(1.0, 1.0 * map.rows / map.columns))) {
    for (int row = 0; row < map.rows; ++row) {
      for (int column = 0; column < map.columns; ++column) {
        means_[(row / block_ * across_) + (column / block_)] +=
            100 * map.shares[(row * map.columns) + column] /
            (extent(row / block_, map.rows) * extent(column / block_, map.columns));
      }
    }
    highest_ = std::max(std::ranges::max(means_), 1e-9);
  }

  [[nodiscard]] std::string svg(int base) const {
    const double page_height = kMapTop + height_ + 28;
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}pt" height="{1:.0f}pt" viewBox="0 0 {0} {1:.0f}" font-family="sans-serif" font-size="8">)"
        "\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{2}{3}{4}{5}</svg>\n",
        kPageWidth, page_height, heading(), cells(), axes(base), key());
  }

 private:
  /// The rows or columns in a block, of which the last may have fewer.
  [[nodiscard]] int extent(int block, int lines) const {
    return std::min(block_, lines - (block * block_));
  }

  [[nodiscard]] std::string heading() const {
    const std::string size = map_->rows == map_->columns
                                 ? fmt::format("N={}", map_->rows)
                                 : fmt::format("{}×{}", map_->rows, map_->columns);
    std::string method =
        map_->exact ? fmt::format("Exact, over {} solutions", map_->solutions) : "Estimated";
    if (block_ > 1) method += fmt::format("; means of {0}×{0} squares", block_);
    return svg_label(kPageWidth / 2, 12, "middle", "Solutions that use each square, " + size) +
           svg_label(kPageWidth / 2, 23, "middle", method);
  }

  /// One path for each shade, in units of squares.
  [[nodiscard]] std::string cells() const {
    std::array<std::string, kShades> paths;
    for (int i = 0; i < std::ssize(means_); ++i) {
      const int width = extent(i % across_, map_->columns);
      paths.at(std::min(kShades - 1, static_cast<int>(kShades * means_[i] / highest_))) +=
          fmt::format("M{} {}h{}v{}h-{}z", i % across_ * block_, i / across_ * block_, width,
                      extent(i / across_, map_->rows), width);
    }
    std::string text = fmt::format(
        R"svg(<g transform="translate({} {}) scale({:.6g} {:.6g})" shape-rendering="crispEdges">)svg"
        "\n",
        kMapLeft, kMapTop, width_ / map_->columns, height_ / map_->rows);
    for (int shade = 0; shade < kShades; ++shade) {
      if (!paths[shade].empty())
        text += fmt::format("<path fill=\"{}\" d=\"{}\"/>\n", shade_colour(shade), paths[shade]);
    }
    return text + "</g>\n";
  }

  [[nodiscard]] std::string axes(int base) const {
    std::string text =
        svg_label(kMapLeft + (width_ / 2), kMapTop + height_ + 22, "middle", "Column") +
        svg_label(9, kMapTop + (height_ / 2), "middle", "Row", true);
    const auto for_each_tick = [base](int lines, double length, auto add) {
      const int step =
          std::max(1, static_cast<int>(round_step(lines * std::max(1.0, 100 / length))));
      for (int number = step == 1 ? base : step * base; number < lines + base; number += step)
        add(length * (number - base + 0.5) / lines, std::to_string(number));
    };
    for_each_tick(map_->columns, width_, [&](double x, const std::string& number) {
      text += svg_label(kMapLeft + x, kMapTop + height_ + 10, "middle", number);
    });
    for_each_tick(map_->rows, height_, [&](double y, const std::string& number) {
      text += svg_label(kMapLeft - 3, kMapTop + y + 3, "end", number);
    });
    return text;
  }

  [[nodiscard]] std::string key() const {
    const double left = kMapLeft + width_ + 6;
    std::string text = "<g shape-rendering=\"crispEdges\">\n";
    for (int shade = 0; shade < kShades; ++shade) {
      text += fmt::format(
          "<rect x=\"{:.1f}\" y=\"{}\" width=\"{}\" height=\"{:.2f}\" fill=\"{}\"/>\n", left,
          kMapTop, kKeyWidth, height_ * (kShades - shade) / kShades, shade_colour(shade));
    }
    text += "</g>\n";
    const double step = round_step(highest_ * std::max(1.0, 100 / height_));
    for (int i = 0; i * step <= highest_; ++i)
      text += svg_label(left + kKeyWidth + 2, kMapTop + (height_ * (1 - (i * step / highest_))) + 3,
                        "start", fmt::format("{:g}", i * step));
    return text + svg_label(left + 38, kMapTop + (height_ / 2), "middle", "Share (%)", true);
  }

  const HeatmapResult* map_;
  int block_;                  ///< The side of a block, in squares.
  int across_;                 ///< The blocks in a row.
  std::vector<double> means_;  ///< In per cent.
  double width_;
  double height_;
  double highest_ = 0;
};

}  // namespace

std::string heatmap_as_svg(const HeatmapResult& map, int base) {
  if (map.shares.empty() || std::ssize(map.shares) != std::int64_t{map.rows} * map.columns)
    throw InputError("a heat map needs a share for each square to be drawn");
  return HeatmapPicture(map).svg(base);
}

}  // namespace nqueens
