// The flags that say which board: a size or a file, and the number of queens.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "host/apps/cli/command.hpp"
#include "nqueens/board.hpp"

namespace nqueens::cli {

/// "8" or "6x10", with sides up to `most`. Throws `InputError`.
[[nodiscard]] Board parse_board_size(std::string_view text, int most);

/// A file; or a size, if it looks like one and no file has that name. Notes go to stderr.
[[nodiscard]] Board board_from(const std::string& file_or_size, int most, bool quiet);

[[nodiscard]] int parse_queens(std::string_view text);

class BoardFlags {
 public:
  /// `most` is the longest side of an empty board.
  void add_to(Command& command, int most);

  [[nodiscard]] Board parse(bool quiet) const;

 private:
  std::string command_;
  int most_ = 0;
  Typed size_;
  Typed file_;
  Typed queens_;
};

}  // namespace nqueens::cli
