// Formats and parses the lines of a journal, which docs/formats.md specifies. Each ends in a
// CRC-32.
//
//   nqueens-journal 1 board=12x12 queens=12 engine=join numbering=1 units=252 shard=1/1 *48cf4988
//   done 1 8 444 *5cc25acb
//
// The first line is the header. The second is an entry: the 8 units from unit 1 have 444 solutions.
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

/// A header lists every fixed queen and blocked square, in at most ten characters each.
inline constexpr std::size_t kMaxNamedSquares = 50'000;
inline constexpr std::size_t kMaxHeaderBytes = 300 + (10 * kMaxNamedSquares);

/// The board and the engine, which together define the unit numbers. Every entry's checksum depends
/// on them, so an entry from another run is never accepted.
struct RunIdentity {
  Board board;  ///< Must be `checked`.
  Engine engine = Engine::backtrack;

  bool operator==(const RunIdentity&) const = default;

  /// "N=18 by the join engine".
  [[nodiscard]] std::string describe() const;
};

struct Header {
  RunIdentity run;
  std::uint64_t units = 0;
  Shard shard;
};

[[nodiscard]] std::string header_line(const Header& header);

/// Whether the line ends in a plain CRC-32 of its text, as an undamaged header of any version does.
[[nodiscard]] bool has_valid_checksum(std::string_view line);

/// Nothing if the line is damaged, or describes a run that this version does not know.
[[nodiscard]] std::optional<Header> parse_header(std::string_view line);

/// The format version in a header. Nothing if the line does not begin like a header.
[[nodiscard]] std::optional<std::uint64_t> version_in(std::string_view line);

/// A `done` line or a `void` line.
struct Entry {
  Record record;
  bool withdraws = false;  ///< A `void` line: it cancels earlier records of exactly these units.
};

/// Formats and parses the entries of one run. Lines have no line ending here.
class EntryCodec {
 public:
  explicit EntryCodec(const RunIdentity& run);

  [[nodiscard]] std::string line(const Entry& entry) const;
  [[nodiscard]] std::optional<Entry> parse(std::string_view line) const;

 private:
  std::uint32_t seed_;  ///< The CRC of the run's identity, from which each entry's CRC continues.
};

}  // namespace nqueens::journal
