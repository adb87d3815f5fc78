#include "bench/gpu_model/command_line.hpp"

#include <CLI/CLI.hpp>

#include <cstdio>
#include <cstdlib>
#include <exception>

#include "bench/gpu_model/disassemble.hpp"

namespace gpu_model {

int run_model(int argc, char** argv, const CommandLine& command_line,
              const std::function<void(const std::string& listing)>& model) {
  try {
    CLI::App app(command_line.description);
    for (const NumberOption& option : command_line.numbers) {
      const auto add = [&](auto* value) {
        return app.add_option(option.name, *value, option.help);
      };
      std::visit(add, option.value)
          ->check(CLI::Range(option.min, option.max))
          ->capture_default_str();
    }
    for (const FlagOption& flag : command_line.flags)
      app.add_flag(flag.name, *flag.value, flag.help);
    std::string program = NQUEENS_PROGRAM;
    app.add_option("--program", program, "The build to read")->capture_default_str();
    CLI11_PARSE(app, argc, argv);
    model(disassemble(program));
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s: %s\n", command_line.name, error.what()));
    return EXIT_FAILURE;
  }
}

}  // namespace gpu_model
