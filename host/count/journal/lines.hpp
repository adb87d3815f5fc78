// The lines of a journal, as docs/formats.md gives them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "host/schedule/record.hpp"
#include "nqueens/count.hpp"

namespace nqueens::journal {

inline constexpr std::string_view kMagic = "nqueens-journal ";
inline constexpr std::uint64_t kVersion = 1;

/// A header names every fixed queen and blocked square, in at most ten characters each.
inline constexpr std::size_t kMaxNamedSquares = 50'000;
inline constexpr std::size_t kLongestHeader = 300 + (10 * kMaxNamedSquares);

/// What a unit number means. Every record's checksum depends on it, so a record of another run is
/// never taken for one of this.
struct Run {
  Board board;  ///< It is `checked`.
  Engine engine = Engine::backtrack;

  bool operator==(const Run&) const = default;

  /// "N=18 by the join engine".
  [[nodiscard]] std::string describe() const;
};

struct Header {
  Run run;
  std::uint64_t units = 0;
  Shard shard;
};

[[nodiscard]] std::string header_line(const Header& header);

/// Whether the line ends in its own checksum, as any header does.
[[nodiscard]] bool is_sealed(std::string_view line);

/// Nothing if it is damaged, or is for a run that this version does not know.
[[nodiscard]] std::optional<Header> parse_header(std::string_view line);

/// Nothing if it does not begin as a header does.
[[nodiscard]] std::optional<std::uint64_t> version_in(std::string_view line);

struct Entry {
  Record record;
  bool withdraws = false;  ///< Then it cancels earlier records of exactly these units.
};

/// Writes and reads the entries of one run. Lines are given without their ends.
class EntryCodec {
 public:
  explicit EntryCodec(const Run& run);

  [[nodiscard]] std::string line(const Entry& entry) const;
  [[nodiscard]] std::optional<Entry> parse(std::string_view line) const;

 private:
  std::uint32_t seed_;
};

}  // namespace nqueens::journal
