// The options that choose a board: a size or a file, the number of queens, and the rules.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/commands/console.hpp"
#include "host/commands/option.hpp"
#include "host/support/json.hpp"
#include "nqueens/board.hpp"

namespace nqueens::commands {

/// Reads a board file. If the text looks like a size and no file has that name, it gives an empty
/// board of that size instead. Throws `InputError`.
[[nodiscard]] Board read_size_or_file(const std::string& text, int max_side, Console& console,
                                      const Control& control, std::optional<RuleSet> rules = {});

[[nodiscard]] OptionTable rules_option(std::optional<RuleSet>& rules);

[[nodiscard]] bool is_board_size(std::string_view text);

/// The keys with which the JSON of a result on one board begins.
[[nodiscard]] Json board_json(const Board& board);

/// One board of a range such as 0..12. Its sides are 0 for N=0.
struct NumberedBoard {
  std::string indices;  ///< Its place in each range: "3", or "3 7".
  Board board;
};

class BoardOptions {
 public:
  /// `max_side` limits a board given by its size; board files have a limit of their own. With
  /// `allows_narrow`, a narrow board may be longer.
  BoardOptions(std::string_view command, int max_side, bool allows_narrow = false)
      : command_(command), max_side_(max_side), allows_narrow_(allows_narrow) {}

  [[nodiscard]] OptionTable table();

  /// For a caller that has the board already, in place of a size or a file.
  void give(Board board) { given_ = std::move(board); }

  [[nodiscard]] Board read(Console& console, const Control& control) const;

  /// Applies only --queens and --rules.
  [[nodiscard]] Board adjusted(Board board) const;

  /// Lets a square board be this large.
  void allow_side(int side) { max_side_ = std::max(max_side_, side); }

  /// Whether the size or the number of queens is a range.
  [[nodiscard]] bool has_range() const;
  [[nodiscard]] std::vector<NumberedBoard> read_range(Console& console,
                                                      const Control& control) const;

 private:
  [[nodiscard]] Board read_squares(Console& console, const Control& control) const;
  [[nodiscard]] int max_side() const;
  [[nodiscard]] Board parse_size(std::string_view text) const;

  std::string_view command_;
  int max_side_;
  bool allows_narrow_;
  std::optional<Board> given_;
  std::optional<std::string> size_;
  std::optional<std::string> file_;
  std::optional<std::string> queens_;
  std::optional<RuleSet> rules_;
};

}  // namespace nqueens::commands
