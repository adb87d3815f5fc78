// plot: draws a sweep's CSV, an evolve log or a bench.
#include <nlohmann/json.hpp>

#include "host/commands/command.hpp"
#include "host/commands/plot.hpp"
#include "host/diagnose/bench/files.hpp"
#include "nqueens/bench.hpp"

namespace nqueens::commands {
namespace {

std::string plot_text(const PlotResult& result) {
  std::string text;
  for (const auto& path : result.pictures.empty() ? result.scripts : result.pictures)
    text += path.string() + '\n';
  return text;
}

class PlotCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"plot", "Draw a sweep's CSV, a run's log or a bench", R"(
  nqueens plot sweep/ga_experiment_results.csv
  nqueens plot sweep/ga_experiment_results.csv --settings 'pmx, swap' 'multi-2, swap'
  nqueens plot run.csv --out figures
  nqueens plot results/bench.json)"};
  }

  [[nodiscard]] OptionTable table() override {
    return {
        option("CSV", csv_, file(),
               "From sweep, or evolve --log; - is stdin. Or a bench's JSON or folder"),
        option("--out", directory_, folder(), "Pictures go in DIR/plots (default: beside the CSV)"),
        settings_option(settings_)};
  }

 protected:
  Exit run(Console& console) override {
    if (!csv_) throw InputError("plot needs a CSV: try 'nqueens plot FILE'");
    const PlotResult result =
        benchmarking::is_bench(*csv_)
            ? draw_bench(*csv_, console)
            : draw_plots(*csv_, directory_.value_or(csv_->parent_path()), settings_, console);
    console.show([&] { return plot_json(result); }, [&] { return plot_text(result); });
    return console.is_stopped() ? Exit::stopped : Exit::done;
  }

 private:
  PlotResult draw_bench(const std::filesystem::path& path, Console& console) const {
    if (!settings_.empty()) throw InputError("a bench has no settings to choose from");
    const Console::Unstoppable plotting(console, "making the plots");
    const std::filesystem::path beside = is_directory(path) ? path : path.parent_path();
    return plot(read_bench(path), directory_.value_or(beside), console.begin("pictures"));
  }

  std::optional<std::filesystem::path> csv_;
  std::optional<std::filesystem::path> directory_;
  std::vector<std::string> settings_;
};

}  // namespace

PlotResult draw_plots(const std::filesystem::path& csv, const std::filesystem::path& directory,
                      const std::vector<std::string>& settings, Console& console) {
  const Console::Unstoppable plotting(console, "making the plots");
  return plot(csv, directory, settings, console.begin("pictures"));
}

OptionTable settings_option(std::vector<std::string>& settings) {
  return OptionTable(
      Option{"--settings", "LABEL",
             "Draw only these cells; each is some parts of a label, such as 'pmx, pm=0.5'",
             ValueKind::word, true,
             [&settings](std::string_view /*what*/, const std::vector<std::string>& texts) {
               settings = texts;
             }});
}

Json plot_json(const PlotResult& result) {
  const auto names = [](const std::vector<std::filesystem::path>& paths) {
    return std::vector<std::string>(paths.begin(), paths.end());
  };
  return {{"scripts", names(result.scripts)}, {"pictures", names(result.pictures)}};
}

std::unique_ptr<Command> plot_command() { return std::make_unique<PlotCommand>(); }

}  // namespace nqueens::commands
