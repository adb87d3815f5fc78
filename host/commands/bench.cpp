// bench: times the CPU and the GPUs, or compares saved results.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <sstream>

#include "host/commands/command.hpp"
#include "host/diagnose/bench/files.hpp"
#include "host/diagnose/bench/reports.hpp"
#include "host/diagnose/bench/workloads.hpp"
#include "host/io/plot/gnuplot.hpp"
#include "nqueens/bench.hpp"

namespace nqueens::commands {
namespace {

constexpr std::size_t kMaxCompared = 100;

/// A row whose values may be separated by spaces or by commas.
template <class Value>
OptionTable list_option(std::string name, std::vector<Value>& field, const Parser<Value>& parser,
                        std::string help) {
  const auto store = [&field, parse = parser.parse](std::string_view what,
                                                    const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      // 10,000 is one size, and 100,200 two.
      const bool is_one = parse_whole_number(text) && text.find(",0") != std::string::npos;
      std::istringstream items(text + ',');
      for (std::string item; !is_one && std::getline(items, item, ',');)
        field.push_back(parse(what, trim(item)));
      if (is_one) field.push_back(parse(what, text));
    }
  };
  return OptionTable(
      Option{std::move(name), parser.value_name, std::move(help), parser.kind, true, store});
}

std::string job_names() {
  std::vector<std::string_view> names;
  for (const auto& chosen : benchmarking::choose_workloads({}))
    names.push_back(chosen.workload->name);
  return fmt::to_string(fmt::join(names, ", "));
}

class BenchCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"bench", "Time the CPU beside the GPUs", R"(
  nqueens bench --quick
  nqueens bench --out results
  nqueens bench --only count-colour,estimate --sizes 24,28 --repeats 9
  nqueens bench --only count-colour --scaling
  nqueens bench --compare laptop.json results server --out compared)"};
  }

  [[nodiscard]] OptionTable table() override {
    return {flag("--quick", options_.quick, "Under 30 seconds, instead of under five minutes"),
            option("--out", directory_, folder(), "Save the table, JSON, a CSV and plots"),
            list_option("--only", options_.only, unparsed(ValueKind::word, "JOB"),
                        "Time only these of " + job_names()),
            list_option("--sizes", options_.sizes, whole("N"),
                        "Each job is timed at those that it takes; for generations, populations"),
            option("--repeats", options_.repeats, in_range("R", 1, kMaxBenchRepeats),
                   "Timed runs for each figure (default: at least 5, or 3 if quick)"),
            option("--simd", options_.simd, unparsed(ValueKind::word, "TARGET"),
                   "The instruction set, such as AVX2 or portable (default: the best)"),
            flag("--scaling", options_.scaling, "Also time 2, 4, 8 and so on threads, and GPUs"),
            files("--compare", "FILE", compared_,
                  "Set saved benches, or their folders, beside the first of them"),
            time_limit_option(options_.time_limit_seconds),
            resource_options(options_.resources)};
  }

 protected:
  void reconcile(const Arguments& arguments) override {
    is_comparison_ = arguments.contains("--compare");
    if (!is_comparison_) return;
    if (compared_.size() < 2 || compared_.size() > kMaxCompared) {
      throw InputError(fmt::format(
          "--compare takes from two files or folders to {}, from 'bench --json' or 'bench --out', "
          "not {}",
          kMaxCompared, compared_.size()));
    }
    std::size_t allowed = 1 + arguments.count("--out");
    if (!options_.quick) allowed += arguments.count("--quick");
    if (arguments.size() > allowed)
      throw InputError("--compare times nothing, so it takes only --out, --json and --quiet");
  }

  Exit run(Console& console) override {
    if (is_comparison_) return compare(console);
    options_.control = console.begin("jobs", options_.time_limit_seconds);
    // If the jobs or the folder cannot be used, fail now rather than after minutes of work.
    static_cast<void>(benchmarking::choose_workloads(options_));
    if (directory_) benchmarking::prepare_folder(*directory_);
    const BenchResult result = bench(options_);
    console.show([&] { return benchmarking::to_json(result); },
                 [&] { return benchmarking::table(result); });
    const bool saves = directory_ && !result.measurements.empty();
    if (saves) save_bench(result, *directory_, options_.control);
    if (!console.output().quiet) {
      if (saves) console.say(fmt::format("saved in '{}'", directory_->string()));
      if (!result.complete) return report_stop(console);
    }
    return result.complete ? Exit::done : Exit::stopped;
  }

 private:
  Exit compare(Console& console) const {
    const Console::Unstoppable from_a_pipe(console, "comparing the benches");
    benchmarking::Benches benches;
    for (const std::filesystem::path& path : compared_)
      benches.push_back({printable(path.string()), read_bench(path)});
    const std::string text = comparison_table(benches);
    console.show([&] { return comparison_json(benches); }, [&] { return std::string(text); });
    if (directory_) {
      const Control control = console.begin("pictures");
      const std::array figures{comparison_figure(benches)};
      if (figures[0].panels.empty()) throw InputError("this version cannot draw those jobs");
      static_cast<void>(plotting::draw(figures, *directory_ / "plots", control));
      control.note(fmt::format("drawn in '{}'", (*directory_ / "plots").string()));
    }
    return Exit::done;
  }

  BenchOptions options_;
  std::optional<std::filesystem::path> directory_;
  std::vector<std::filesystem::path> compared_;
  bool is_comparison_ = false;
};

}  // namespace

std::unique_ptr<Command> bench_command() { return std::make_unique<BenchCommand>(); }

}  // namespace nqueens::commands
