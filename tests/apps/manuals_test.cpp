// The bash completion, the man page and the README's examples.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

#include "tests/helpers/folder.hpp"
#include "tests/helpers/program.hpp"

namespace nqueens::testing {
namespace {

using ::testing::HasSubstr;

class Manuals : public InFolder {
 protected:
  /// The completions that bash offers for the last of these words.
  [[nodiscard]] std::string offered(const std::string& words) const {
    save("try.bash", "source <(nqueens --bash-completion); COMP_WORDS=(nqueens " + words +
                         "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _nqueens nqueens "
                         R"("${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo -n "${COMPREPLY[*]}")");
    return shell(here("bash try.bash")).out;
  }
};

TEST_F(Manuals, BashCompletesCommandsFlagsChoicesAndFiles) {
  EXPECT_EQ(offered("s"), "status solve sample sweep selftest");
  EXPECT_EQ(offered("count --j"), "--journal --json");
  EXPECT_EQ(offered("evolve --no-e"), "--no-elitism");
  EXPECT_EQ(offered("count --engine c"), "colour constraint");
  EXPECT_EQ(offered("count --engine j"), "");
  EXPECT_EQ(offered("count --m"), "");
  EXPECT_EQ(offered("count --journal t"), "try.bash");
  EXPECT_EQ(offered("count --reuse t"), "try.bash");
  EXPECT_EQ(offered("verify t"), "try.bash");
  EXPECT_EQ(offered("count --threads t"), "");
}

TEST_F(Manuals, TheManPageHasEachCommandWithItsFlagsAndExamples) {
  const std::string page = shell("nqueens --man-page").out;
  for (const char* part : {".SS nqueens count", ".SS nqueens selftest", R"(\fB\-\-shard\fR \fII/M)",
                           R"(nqueens bench \-\-quick)", ".SH EXIT STATUS"}) {
    EXPECT_THAT(page, HasSubstr(part));
  }
}

// An example is a line that begins with build/nqueens. If it has the comment "# prints X", its
// output must be X, up to any comma.
TEST_F(Manuals, TheReadmesExamplesWork) {
  constexpr std::string_view kPrints = "# prints ";
  std::filesystem::create_directory_symlink(NQUEENS_BUILD, folder / "build");
  std::istringstream readme(read_file(NQUEENS_SOURCE "/README.md", 1 << 20));
  int examples = 0;
  for (std::string line; std::getline(readme, line);) {
    if (!line.starts_with("build/nqueens ")) continue;
    ++examples;
    const Outcome outcome = shell(here(line + "\ntest $? = 0"));
    EXPECT_EQ(outcome.exit_code, 0) << line << '\n' << outcome.err;
    if (const std::size_t at = line.find(kPrints); at != std::string::npos) {
      const std::string said = line.substr(at + kPrints.size());
      EXPECT_EQ(outcome.out, said.substr(0, said.find(',')) + '\n') << line;
    }
  }
  EXPECT_GE(examples, 10);
}

TEST_F(Manuals, TheWalkThroughOfARecordRunWorks) {
  const std::string page = read_file(NQUEENS_SOURCE "/docs/long-runs.md", 1 << 20);
  std::istringstream section(page.substr(0, page.find("## Estimating")));
  std::string script = "set -e\n";
  for (std::string line; std::getline(section, line);) {
    if (line.starts_with("nqueens ")) script += line + '\n';
  }
  save("walk.sh", script);
  const Outcome outcome = shell(here("sh walk.sh"));
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("\n83263591\n666090624\n"));
  EXPECT_THAT(contents("18-audit.txt"), HasSubstr("all agree"));
}

}  // namespace
}  // namespace nqueens::testing
