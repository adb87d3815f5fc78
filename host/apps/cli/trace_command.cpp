// nqueens trace: shows the textbook search as steps, as a tree, or as a summary.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>

#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/flags.hpp"
#include "host/apps/cli/formats.hpp"
#include "host/apps/cli/output.hpp"
#include "host/apps/cli/terminal.hpp"
#include "host/apps/cli/trace_steps.hpp"
#include "host/io/values.hpp"
#include "host/support/numbers.hpp"
#include "host/system/resources.hpp"
#include "nqueens/draw.hpp"
#include "nqueens/trace.hpp"

namespace nqueens::cli {
namespace {

struct TraceFlags {
  RawValue size;
  RawValue format;
  RawValue depth;
  bool first = false;
  bool no_pruned = false;
  bool summary = false;
  bool one_based = false;
  ResourceFlags resources;
  OutputFlags output;
};

/// "1234567" becomes "1,234,567". It takes text, because some of the numbers exceed 128 bits.
std::string group_digits(std::string digits) {
  for (std::size_t end = digits.size(); end > 3;) digits.insert(end -= 3, 1, ',');
  return digits;
}

std::string as_text(const SearchSummary& summary, int n) {
  const auto figure = [](Uint128 count) { return group_digits(to_string(count)); };
  const std::size_t width = group_digits(summary.ordered_layouts).size() + 2;
  std::string text = "Nodes on each level of the search, by the queens placed:\n";
  for (std::size_t level = 0; level < summary.nodes_per_level.size(); ++level) {
    text += fmt::format("{:>4}{:>{}}\n", level, figure(summary.nodes_per_level[level]),
                        figure(summary.nodes).size() + 2);
  }
  text += "\nThe search beside brute force:\n";
  const auto add = [&](const std::string& number, const std::string& what) {
    text += fmt::format("{:>{}}  {}\n", number, width, what);
  };
  add(group_digits(summary.ordered_layouts),
      fmt::format("ordered layouts of {} queens on {} squares", n, n * n));
  add(group_digits(summary.reduced_layouts),
      fmt::format("once the first queen is limited to the {} squares that differ under symmetry, "
                  "and leaves at most {} safe ones",
                  summary.first_squares, summary.most_safe_squares));
  add(group_digits(summary.one_in_each_row), fmt::format("with a queen in each row: {0}^{0}", n));
  add(group_digits(summary.permutations),
      fmt::format("permutations, with one in each column too: {}!", n));
  add(figure(summary.tries), "squares that backtracking tries");
  add(figure(summary.nodes), "nodes in its tree");
  add(figure(summary.nodes_per_level.back()), "solutions");
  add(figure(summary.unique), "unique under rotation and reflection");
  return text;
}

/// Formatted directly, because the node counts are 128-bit numbers, which `Json` cannot hold.
std::string as_json(const SearchSummary& summary, int n) {
  return fmt::format(
      R"({{"n":{},"nodes_per_level":[{}],"nodes":{},"tries":{},"solutions":"{}","unique":"{}",)"
      R"("ordered_layouts":"{}","first_squares":{},"most_safe_squares":{},"reduced_layouts":"{}",)"
      R"("one_in_each_row":"{}","permutations":"{}"}})"
      "\n",
      n, fmt::join(summary.nodes_per_level, ","), summary.nodes, summary.tries,
      summary.nodes_per_level.back(), summary.unique, summary.ordered_layouts,
      summary.first_squares, summary.most_safe_squares, summary.reduced_layouts,
      summary.one_in_each_row, summary.permutations);
}

/// Returns false if it was stopped before the end.
bool print_trace(const TraceFlags& flags, int n, TraceFormat format) {
  const int base = flags.one_based ? 1 : 0;
  const Resources resources = flags.resources.parse();
  Terminal terminal("units", flags.output.quiet);
  if (flags.summary) {
    const SearchSummary summary = summarise_search(n, resources, terminal.control());
    terminal.erase_progress();
    if (summary.complete)
      print_result(format == TraceFormat::json ? as_json(summary, n) : as_text(summary, n));
    return summary.complete;
  }
  validate_for_cpu(resources, "trace");
  TraceOptions options{
      .first_only = flags.first, .control = terminal.control(), .shows_pruned = !flags.no_pruned};
  if (flags.depth) options.depth = parse_in_range("--depth", *flags.depth, 1, n);
  if (format != TraceFormat::dot && format != TraceFormat::svg)
    return print_steps(n, options, format, base);
  const auto tree = (format == TraceFormat::dot ? tree_as_dot : tree_as_svg)(n, options, base);
  if (tree) print_result(*tree);
  return tree.has_value();
}

Exit run_trace(const TraceFlags& flags) {
  if (!flags.size)
    throw InputError(
        fmt::format("trace needs N, from 1 to {}: try 'nqueens trace 4'", kMaxCountSize));
  const int n = parse_in_range("N", *flags.size, 1, kMaxCountSize);
  const TraceFormat format =
      parse_choice("--format", flags.format.value_or(flags.output.json ? "json" : "text"),
                   {TraceFormat::text, TraceFormat::dot, TraceFormat::svg, TraceFormat::json,
                    TraceFormat::grid});
  if (flags.output.json && format != TraceFormat::json)
    throw InputError("--json and that --format cannot both be printed");
  const bool is_drawn = format != TraceFormat::text && format != TraceFormat::json;
  if (flags.summary && (is_drawn || flags.depth || flags.first || flags.no_pruned)) {
    throw InputError(
        "--summary is of the whole search, as text or JSON; leave out --depth, --first, "
        "--no-pruned, grid, dot and svg");
  }
  if (print_trace(flags, n, format)) return Exit::done;
  print_message("stopped before the end");
  return Exit::stopped;
}

}  // namespace

Command trace_command() {
  constexpr const char* kExamples = R"(
  nqueens trace 4
  nqueens trace 4 --first --format grid
  nqueens trace 6 --no-pruned --format svg > tree.svg
  nqueens trace 8 --first --format dot
  nqueens trace 8 --summary)";
  Command command{"trace", "Show the backtracking search step by step", kExamples};
  const auto flags = std::make_shared<TraceFlags>();
  command.add_operand("N", flags->size, fmt::format("From 1 to {}", kMaxCountSize));
  command.add_option("--format", "text|grid|json|dot|svg", flags->format,
                     "The steps as text (default), grid or json; or the tree as dot or svg");
  command.add_option("--depth", "D", flags->depth, "Only the top so many rows");
  command.add_flag("--first", flags->first, "Only up to the first solution");
  command.add_flag("--no-pruned", flags->no_pruned, "Leave out the squares that are rejected");
  command.add_flag("--summary", flags->summary, "The nodes on each level, beside brute force");
  command.add_flag("--one-based", flags->one_based, "Number rows and columns from 1");
  flags->resources.add_to(command);
  flags->output.add_to(command);
  command.run = [flags] { return run_trace(*flags); };
  return command;
}

}  // namespace nqueens::cli
