// The flags that choose the board: a size or a file, and the number of queens.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "host/apps/cli/command.hpp"
#include "nqueens/board.hpp"

namespace nqueens::cli {

/// Parses "8" or "6x10". Throws `InputError`.
[[nodiscard]] Board parse_board_size(std::string_view text, int max_side);

/// Reads a board file. If the text looks like a size and no file has that name, gives an empty
/// board of that size instead. Notes go to stderr.
[[nodiscard]] Board board_from(const std::string& file_or_size, int max_side, bool quiet);

[[nodiscard]] int parse_queens(std::string_view text);

class BoardFlags {
 public:
  /// `max_side` limits a board given by its size. Board files have a limit of their own.
  void add_to(Command& command, int max_side);

  [[nodiscard]] Board parse(bool quiet) const;

 private:
  std::string command_;
  int max_side_ = 0;
  RawValue size_;
  RawValue file_;
  RawValue queens_;
};

}  // namespace nqueens::cli
