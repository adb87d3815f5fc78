// Splits a line's tokens into segments, and tells the data among them from labels and scores.
//
//   Best 3: [1, 3, 0, 2] fitness=6      segments: `3` text, `1, 3, 0, 2` data, `6` text
#pragma once

#include <cstdint>
#include <vector>

#include "host/io/notation/source.hpp"
#include "host/io/notation/tokens.hpp"

namespace nqueens::notation {

/// The tokens between two brackets, words or other things that end a row.
struct Segment {
  enum class Role : std::uint8_t {
    text,
    doubtful,  ///< The rest of the file decides.
    data,
  };

  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t cells = 0;
  std::size_t numbers = 0;
  std::size_t decimals = 0;
  bool is_bracketed = false;
  Role role = Role::text;
};

/// What is known of a line besides its tokens.
struct LineContext {
  SourceText line;
  bool has_words = false;
  bool is_commented = false;   ///< It starts with `#`, and may still be a row.
  bool continues_row = false;  ///< The line before left a row open.
};

/// Replaces the contents of `segments` with those that have cells. `depth` brackets are open at the
/// start of the line.
void find_segments(Tokens tokens, std::uint64_t depth, std::vector<Segment>& segments);

/// Throws `InputError` where a word stands in the data.
void assign_roles(std::vector<Segment>& segments, Tokens tokens, const LineContext& context);

[[noreturn]] void fail_at_word(const LineToken& word, const SourceText& line);

}  // namespace nqueens::notation
