// Checks placements, in linear time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nqueens/board.hpp"
#include "nqueens/run.hpp"

namespace nqueens {

/// Seen from left to right, with row 0 at the top.
enum class AttackLine : std::uint8_t { row, column, rising_diagonal, falling_diagonal, knight };

/// "row", "column", "rising diagonal", "falling diagonal" or "knight's move".
[[nodiscard]] std::string_view to_string(AttackLine line);

struct Attack {
  Square first;
  Square second;
  AttackLine line = AttackLine::row;

  auto operator<=>(const Attack&) const = default;
};

inline constexpr std::size_t kMaxFaults = 100;

/// What is wrong with a placement.
struct Verdict {
  std::vector<Attack> attacks{};
  std::vector<Square> missing_fixed{};
  std::vector<Square> on_blocked{};
  bool has_more = false;  ///< A list was cut short at `kMaxFaults`.
  std::uint64_t queens = 0;
  std::uint64_t queens_wanted = 0;

  [[nodiscard]] bool valid() const {
    return attacks.empty() && missing_fixed.empty() && on_blocked.empty() &&
           queens == queens_wanted;
  }
};

/// Throws `InputError` if the board is invalid, or the placement does not fit it.
[[nodiscard]] Verdict verify(const Board& board, const Placement& placement);
[[nodiscard]] Verdict verify(const Board& board, const std::vector<Square>& queens);

struct InvalidPlacement {
  std::uint64_t number = 0;  ///< In the file, from 1.
  std::uint64_t line = 0;    ///< Where it begins.
  Verdict verdict{};
};

struct VerifyOptions {
  /// By default, the board of each placement's own size.
  std::optional<Board> board{};
  std::optional<int> queens{};  ///< Overrides the board's number of queens.
  /// Whether numbers count from 0 or 1. By default, this is inferred from the numbers.
  std::optional<int> base{};
  /// Called with every placement's board and queens, for example to draw it.
  std::function<void(const Board&, const std::vector<Square>&)> on_placement{};
  Control control{};
  /// Whether the first row of numbers is a header, and whether the first number of each row only
  /// numbers it. By default they are data, and a file in which that is doubtful is refused.
  std::optional<bool> header{};
  std::optional<bool> index{};
  std::optional<RuleSet> rules{};  ///< Overrides the board's.
};

struct VerifyResult {
  bool complete = false;
  std::string form{};         ///< Such as "list", "grid" or "FEN".
  std::optional<int> base{};  ///< For a form that has numbers.
  std::uint64_t placements = 0;
  std::uint64_t invalid = 0;
  std::vector<InvalidPlacement> first_invalid{};  ///< Up to `kMaxFaults`.
};

/// Checks each placement in a file of any format in docs/formats.md. "-" is stdin. Notes say how
/// the file was read. Throws `InputError`, with the line and the cause.
[[nodiscard]] VerifyResult verify_file(const std::filesystem::path& path,
                                       const VerifyOptions& options = {});

}  // namespace nqueens
