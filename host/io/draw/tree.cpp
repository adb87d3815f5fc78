// Draws the search tree in Graphviz's DOT language, left to right, with one level per board row.
#include <fmt/format.h>

#include <vector>

#include "host/support/process.hpp"
#include "nqueens/draw.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

using Kind = TraceStep::Kind;

constexpr std::size_t kMaxTreeNodes = 20'000;

constexpr std::string_view kDotHeader = R"(digraph search {{
  graph [rankdir=LR, ordering=out, nodesep=0.06, ranksep=0.45, splines=line, fontname="Helvetica", labelloc=t,
         label="Backtracking for {} queens. A node is (row, column).\n{}Green: a solution."];
  node [shape=box, style="rounded,filled", fillcolor="#dcebf7", fontname="Helvetica", fontsize=11, width={}, height=0.25, margin="0.08,0.03"];
  edge [arrowhead=none, tailport=e, headport=w];
  n0 [label="empty board"];
)";

/// What depends on whether pruned nodes, with their long labels, are drawn.
struct TreeStyle {
  std::string_view legend;
  double node_inches;
  std::size_t level_points;
};

constexpr TreeStyle kWithPruned{"Dashed: pruned, with the queen that attacks it. ", 2.3, 215};
constexpr TreeStyle kWithoutPruned{"Attacked squares are left out. ", 1.1, 125};

std::string_view short_name(AttackLine line) {
  return line == AttackLine::column ? "column" : "diagonal";
}

/// Turns trace steps into DOT. It positions the nodes itself, because Graphviz's layout takes
/// minutes for N=8: each leaf gets its own line, and a parent is centred on its leaves.
class TreeWriter {
 public:
  TreeWriter(int n, int base, const TreeStyle& style)
      : dot_(fmt::format(kDotHeader, n, style.legend, style.node_inches)),
        base_(base),
        level_points_(style.level_points) {}

  [[nodiscard]] std::size_t nodes() const { return nodes_; }

  void take(const TraceStep& step) {
    if (step.kind == Kind::retreated) {
      close_node();
    } else if (step.kind == Kind::solved) {
      dot_ += fmt::format(R"(  n{} [label="{}  solution", fillcolor="#7fd6b5", penwidth=2];)"
                          "\n",
                          nodes_, name(step.square));
    } else if (step.reason) {
      open_node(fmt::format("{}  pruned: {} of {}", name(step.square),
                            short_name(step.reason->line), name(step.reason->first)),
                R"(style=dashed, color="#c43c00", fontcolor="#c43c00")");
      close_node();
    } else {
      open_node(name(step.square), "");
    }
  }

  [[nodiscard]] std::string finish() {
    while (!path_.empty()) close_node();
    return dot_ + "}\n";
  }

 private:
  struct OpenNode {
    std::size_t number;
    std::size_t first_line;
  };

  [[nodiscard]] std::string name(Square square) const {
    return fmt::format("{},{}", square.row + base_, square.column + base_);
  }

  void open_node(const std::string& label, std::string_view style) {
    dot_ += fmt::format("  n{0} [label=\"{1}\" {2}];\n  n{3} -> n{0} [{2}];\n", ++nodes_, label,
                        style, path_.back().number);
    path_.push_back({nodes_, lines_});
  }

  void close_node() {
    constexpr std::size_t kHalfLinePoints = 11;
    const OpenNode node = path_.back();
    path_.pop_back();
    if (lines_ == node.first_line) ++lines_;
    dot_ += fmt::format("  n{} [pos=\"{},-{}\"];\n", node.number, level_points_ * path_.size(),
                        kHalfLinePoints * (node.first_line + lines_));
  }

  std::string dot_;
  int base_;
  std::size_t level_points_;
  std::vector<OpenNode> path_{{0, 0}};
  std::size_t nodes_ = 0;
  std::size_t lines_ = 0;
};

}  // namespace

std::optional<std::string> tree_as_dot(int n, const TraceOptions& options, int base) {
  TreeWriter writer(n, base, options.shows_pruned ? kWithPruned : kWithoutPruned);
  const auto draw = [&](const TraceStep& step) {
    writer.take(step);
    if (writer.nodes() <= kMaxTreeNodes) return;
    throw InputError(fmt::format(
        "the tree for N={} has over {} nodes, too many to draw. Take a smaller N, {}{}or its top "
        "rows with --depth; --summary gives its size",
        n, kMaxTreeNodes, options.shows_pruned ? "only its safe squares with --no-pruned, " : "",
        options.first_only ? "" : "the way to one solution with --first, "));
  };
  return trace(n, draw, options) ? std::optional(writer.finish()) : std::nullopt;
}

std::optional<std::string> tree_as_svg(int n, const TraceOptions& options, int base) {
  const std::optional<std::string> dot = tree_as_dot(n, options, base);
  if (!dot) return std::nullopt;
  const ProcessOptions process{.input = *dot, .stop = options.control.stop};
  std::optional<ProcessResult> drawn = run_process({"dot", "-Knop", "-Tsvg"}, process);
  // -Knop keeps our positions, but some systems ship that engine in a separate package.
  if (drawn && !drawn->succeeded) drawn = run_process({"dot", "-Tsvg"}, process);
  if (options.control.stop.stop_requested()) return std::nullopt;
  if (!drawn) {
    throw MachineError(
        "Graphviz is not installed; install it (apt-get install graphviz, or graphviz from "
        "conda-forge), or use --format dot");
  }
  if (!drawn->succeeded) throw MachineError("Graphviz's dot failed; --format dot gives its input");
  return drawn->output;
}

}  // namespace nqueens
