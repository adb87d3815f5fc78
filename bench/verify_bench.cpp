// Measures the time and memory of `verify` on large files in several forms, and how they grow. An
// argument is another build of the program, such as the last release, to run beside this one.
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "bench/medians.hpp"
#include "host/support/files.hpp"
#include "host/support/stopwatch.hpp"
#include "nqueens/nqueens.hpp"

namespace bench {
namespace {

/// A file's text is the text of each queen in turn.
struct Form {
  const char* name;
  const char* queen;  ///< A format, of the row and the column.
  int side = 0;       ///< If not 0, the file is many boards of this side, one a line.
};

constexpr auto kForms = std::to_array<Form>({{"One list", "{1} "},
                                             {"One number a line", "{1}\n"},
                                             {"Pairs", "{0} {1}\n"},
                                             {"Lists of 16", "{1} ", 16}});

void write_queens(const std::filesystem::path& path, const Form& form, int queens) {
  const int side = form.side == 0 ? queens : form.side;
  const nqueens::Placement placement =
      solve(nqueens::Board::square(side), {.method = nqueens::SolveMethod::construct}).placement;
  nqueens::OutputFile file(path, nqueens::OutputFile::Mode::replace);
  std::string text;
  for (int i = 0; i < queens; ++i) {
    text += fmt::format(fmt::runtime(form.queen), i % side, placement[i % side]);
    if (form.side != 0 && (i + 1) % side == 0) text += '\n';
    if (text.size() > 100'000 || i + 1 == queens) file.write(std::exchange(text, {}));
  }
}

struct Cost {
  double seconds = 0;
  double megabytes = 0;

  auto operator<=>(const Cost&) const = default;
};

/// `run_process` does not give one child's peak memory.
Cost cost_of(const std::string& program, const std::filesystem::path& file) {
  const nqueens::Stopwatch watch;
  const pid_t child = fork();
  if (child == 0) {
    execl("/bin/sh", "sh", "-c", R"(exec "$0" verify "$1" -q >/dev/null)", program.c_str(),
          file.c_str(), nullptr);
    _exit(1);
  }
  int status = 1;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  if (status != 0) throw std::runtime_error(program + " did not call the file valid");
  return {watch.seconds(), static_cast<double>(usage.ru_maxrss) * 1024 / 1e6};
}

/// Each program's median run, of five taken in turn.
std::vector<Cost> median_costs(const std::vector<std::string>& programs,
                               const std::filesystem::path& file) {
  constexpr int kRuns = 5;
  std::vector<std::vector<Cost>> runs(programs.size());
  for (std::size_t i = 0; i < kRuns * programs.size(); ++i)
    runs[i % programs.size()].push_back(cost_of(programs[i % programs.size()], file));
  std::vector<Cost> medians;
  for (std::vector<Cost>& each : runs) {
    std::ranges::sort(each);
    medians.push_back(each[kRuns / 2]);
  }
  return medians;
}

void run(const std::vector<std::string>& others) {
  const auto file = std::filesystem::temp_directory_path() / fmt::format("nqueens-{}", getpid());
  std::vector<std::string> programs{NQUEENS_PROGRAM};
  programs.insert(programs.end(), others.begin(), others.end());
  for (const Form& form : kForms) {
    write_queens(file, form, 1'000'000);
    const Cost small = median_costs({programs[0]}, file)[0];
    write_queens(file, form, 10'000'000);
    const std::vector<Cost> large = median_costs(programs, file);
    const auto print_ratios = [&](const std::string& what, Cost other) {
      fmt::print("  over {}: {:.2f} times the time, and {:.2f} times the memory\n", what,
                 large[0].seconds / other.seconds, large[0].megabytes / other.megabytes);
    };
    fmt::print("{}, ten million queens: {:.2f} s, {:.0f} MB\n", form.name, large[0].seconds,
               large[0].megabytes);
    print_ratios("one million", small);
    for (std::size_t i = 1; i < programs.size(); ++i) print_ratios(programs[i], large[i]);
  }
  std::filesystem::remove(file);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) { return bench::run_program(argc, argv, bench::run); }
