// Works out a file's base (whether its numbers count from 0 or 1) and each placement's board, and
// then judges the placements.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/io/notation/row.hpp"
#include "host/io/notation/source.hpp"
#include "nqueens/verify.hpp"

namespace nqueens::notation {

/// Throws `InputError`.
class Verifier {
 public:
  enum class Scope : std::uint8_t { file, from_here };

  Verifier(std::string_view file, const VerifyOptions& options);

  /// A copy that reports nothing, for trying another reading. Make it before the first placement.
  [[nodiscard]] Verifier silent_copy() const;

  [[nodiscard]] const SourceText& source() const { return source_; }
  [[nodiscard]] const DeclaredSettings& declared() const { return declared_; }

  // What the file says of itself. The user's options come first.
  void declare(const DeclaredSettings& in_file);
  void state_size(int side, Scope scope);

  /// Tells the user that a line was skipped.
  void note_text(std::uint64_t line, bool is_title);

  void take(ParsedPlacement parsed);
  [[nodiscard]] VerifyResult finish();

 private:
  /// A valid placement on a board that is not square, which may be a square one with a row lost.
  struct Oblong {
    Extent extent;
    std::uint64_t line = 0;
  };

  void infer_base(const ParsedPlacement& parsed);
  void flush_pending();
  void fit_to_board(ParsedPlacement& parsed);
  [[nodiscard]] Verdict verdict_for(ParsedPlacement parsed) const;
  void check(ParsedPlacement parsed);
  void track_oblongs(bool is_stated, std::uint64_t line, Extent previous);
  [[nodiscard]] std::string reading_summary() const;

  SourceText source_;
  Control control_;
  decltype(VerifyOptions::on_placement) on_placement_;
  bool has_board_ = false;
  DeclaredSettings declared_;
  Board board_;
  VerifyResult result_;
  std::vector<ParsedPlacement> pending_;
  std::size_t pending_numbers_ = 0;
  bool base_is_assumed_ = false;
  int notes_ = 0;
  std::uint64_t last_noted_line_ = 0;
  std::optional<Oblong> latest_oblong_;  ///< The next placement may still confirm it.
  std::optional<Oblong> unconfirmed_oblong_;
};

}  // namespace nqueens::notation
