// The search tree in Graphviz's language, with a level for each row from left to right.
#include <fmt/format.h>

#include <vector>

#include "host/machine/process.hpp"
#include "nqueens/draw.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

using Kind = TraceStep::Kind;

constexpr std::size_t kMostTreeNodes = 20'000;

constexpr std::string_view kStart = R"(digraph search {{
  graph [rankdir=LR, ordering=out, nodesep=0.06, ranksep=0.45, splines=line, fontname="Helvetica", labelloc=t,
         label="Backtracking for {} queens. A node is (row, column).\nDashed: pruned, with the queen that attacks it. Green: a solution."];
  node [shape=box, style="rounded,filled", fillcolor="#dcebf7", fontname="Helvetica", fontsize=11, height=0.25, margin="0.08,0.03"];
  edge [arrowhead=none, tailport=e, headport=w];
  n0 [label="empty board"];
)";

std::string_view short_name(AttackLine line) {
  return line == AttackLine::column ? "column" : "diagonal";
}

}  // namespace

std::optional<std::string> tree_as_dot(int n, const TraceOptions& options, int base) {
  std::string dot = fmt::format(kStart, n);
  std::vector<std::size_t> path{0};
  std::size_t nodes = 0;
  const auto name = [base](Square square) {
    return fmt::format("{},{}", square.row + base, square.column + base);
  };
  const auto draw = [&](const TraceStep& step) {
    if (step.kind == Kind::retreated) {
      path.pop_back();
    } else if (step.kind == Kind::solved) {
      dot += fmt::format(R"(  n{} [label="{}  solution", fillcolor="#7fd6b5", penwidth=2];)"
                         "\n",
                         nodes, name(step.square));
    } else if (++nodes > kMostTreeNodes) {
      throw InputError(fmt::format(
          "the tree for N={} has over {} nodes, too many to draw. Take a smaller N, {}or its top "
          "rows with --depth; --summary gives its size",
          n, kMostTreeNodes, options.first_only ? "" : "the way to one solution with --first, "));
    } else if (step.reason) {
      dot += fmt::format(
          R"(  n{0} [label="{1}  pruned: {2} of {3}", style=dashed, color="#c43c00", fontcolor="#c43c00"];)"
          "\n"
          R"(  n{4} -> n{0} [style=dashed, color="#c43c00"];)"
          "\n",
          nodes, name(step.square), short_name(step.reason->line), name(step.reason->first),
          path.back());
    } else {
      dot += fmt::format("  n{0} [label=\"{1}\"];\n  n{2} -> n{0};\n", nodes, name(step.square),
                         path.back());
      path.push_back(nodes);
    }
  };
  if (!trace(n, draw, options)) return std::nullopt;
  return dot + "}\n";
}

std::optional<std::string> tree_as_svg(int n, const TraceOptions& options, int base) {
  const std::optional<std::string> dot = tree_as_dot(n, options, base);
  if (!dot) return std::nullopt;
  const std::optional<Finished> drawn =
      run_process({"dot", "-Tsvg"}, {.input = *dot, .stop = options.control.stop});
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
