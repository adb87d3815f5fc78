#include "host/io/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "host/support/numbers.hpp"

namespace nqueens {
namespace {

constexpr int kMaxBarWidth = 30;
constexpr int kMinBarWidth = 5;
constexpr int kTextWidth = 43;

double fraction_done(const Progress& progress) {
  if (progress.units_done == 0) return 0;
  return static_cast<double>(progress.units_done) / static_cast<double>(progress.units_total);
}

}  // namespace

std::string describe(const Progress& progress, std::string_view units) {
  // Rounded down, so that 100% means done.
  const double percent = std::floor(1000 * fraction_done(progress)) / 10;
  if (progress.units_done == progress.units_resumed) {
    return fmt::format("{:.1f}%, time left not yet known", percent);
  }
  const double rate =
      static_cast<double>(progress.units_done - progress.units_resumed) / progress.seconds;
  const double left = static_cast<double>(progress.units_total - progress.units_done) / rate;
  return fmt::format("{:.1f}%, {} {}/s, {} left", percent, format_quantity(rate), units,
                     format_duration(left));
}

std::string progress_bar(const Progress& progress, std::string_view units, int width) {
  std::string line = describe(progress, units);
  if (const int cells = std::min(kMaxBarWidth, width - kTextWidth - static_cast<int>(units.size()));
      cells >= kMinBarWidth) {
    const std::string filled(static_cast<std::size_t>(fraction_done(progress) * cells), '#');
    line = fmt::format("[{:-<{}}] {}", filled, cells, line);
  }
  return line.substr(0, static_cast<std::size_t>(width));
}

}  // namespace nqueens
