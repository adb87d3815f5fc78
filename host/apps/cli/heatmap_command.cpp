// nqueens heatmap: how many solutions use each square.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <cstdint>
#include <numeric>
#include <span>

#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/placement_output.hpp"
#include "host/commands/search.hpp"

namespace nqueens::cli {
namespace {

enum class MapFormat : std::uint8_t { csv, svg, json };

/// `form` takes one row's values, and `between` separates the rows.
template <class Value>
std::string map_rows(const std::vector<Value>& values, int columns, const char* form,
                     const char* comma, const char* between) {
  std::string text;
  for (std::size_t first = 0; first < values.size(); first += columns) {
    text += first == 0 ? "" : between;
    text += fmt::format(fmt::runtime(form),
                        fmt::join(std::span(values).subspan(first, columns), comma));
  }
  return text;
}

std::string map_json(const Board& board, const HeatmapResult& map) {
  Json json = commands::board_json(board);
  json.update({{"exact", map.exact},
               {"count", map.exact ? Json(std::to_string(map.solutions)) : Json()},
               {"seconds", map.seconds}});
  const auto shares = [&](const std::vector<double>& values) {
    return map_rows(values, map.columns, "[{:.6g}]", ",", ",");
  };
  return fmt::format(
      "{{{},\"squares\":[{}],\"errors\":{}}}\n", json_members(json),
      map.exact ? map_rows(map.counts, map.columns, "[\"{}\"]", "\",\"", ",") : shares(map.shares),
      map.exact ? "null" : '[' + shares(map.errors) + ']');
}

class HeatmapCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"heatmap", "Show how many solutions use each square", R"(
  nqueens heatmap 8
  nqueens heatmap 100 --format svg > 100.svg
  nqueens heatmap --board puzzle.param --json)"};
  }

  [[nodiscard]] OptionTable table() override {
    return {request_.table(),
            option("--format", format_, commands::named<MapFormat>({"csv", "svg", "json"}),
                   "Default: csv"),
            commands::one_based_option(is_one_based_)};
  }

 protected:
  Exit run(Console& console) override {
    const MapFormat format =
        format_.value_or(console.output().json ? MapFormat::json : MapFormat::csv);
    if (console.output().json && format != MapFormat::json)
      throw InputError("--json and that --format cannot both be printed");
    HeatmapOptions& options = request_.options;
    options.control = console.begin("steps", options.time_limit_seconds);
    const Board board = request_.board.read(console, options.control);
    const HeatmapResult map = heatmap(board, options);
    console.erase_progress();
    if (!map.complete) return report_stop(console, commands::kNoHeatmap);
    if (format == MapFormat::csv) {
      print_result((map.exact ? map_rows(map.counts, map.columns, "{}", ",", "\n")
                              : map_rows(map.shares, map.columns, "{:.6g}", ",", "\n")) +
                   '\n');
    } else {
      print_result(format == MapFormat::svg ? heatmap_as_svg(map, is_one_based_ ? 1 : 0)
                                            : map_json(board, map));
    }
    if (!map.exact && board.queens_wanted() > 0) {
      options.control.note(fmt::format(
          "these are estimated shares of the solutions, with a typical standard error of {:.2g}% "
          "of each",
          100 * std::reduce(map.errors.begin(), map.errors.end()) / board.queens_wanted()));
    }
    return Exit::done;
  }

 private:
  commands::HeatmapRequest request_;
  std::optional<MapFormat> format_;
  bool is_one_based_ = false;
};

}  // namespace

std::unique_ptr<Command> heatmap_command() { return std::make_unique<HeatmapCommand>(); }

}  // namespace nqueens::cli
