// Parses whole numbers as users type them, and formats numbers for reports.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace nqueens {

/// Reads 1000000, 1e6, 1.5e6, 1_000_000 or 1,000,000. Returns nothing unless the text is a whole
/// number that fits in 64 bits.
[[nodiscard]] std::optional<std::uint64_t> parse_whole_number(std::string_view text);

/// Like `parse_whole_number`, but throws an `InputError` that names `what`, the text and the range.
[[nodiscard]] int parse_in_range(std::string_view what, std::string_view text, int min, int max);

/// Three significant figures: "0.25", "950", "12.3k", "4.56G".
[[nodiscard]] std::string format_quantity(double value);

/// A measured time, to three figures: "412 us", "1.50 ms", "38.2 s", "2.10 h".
[[nodiscard]] std::string format_time(double seconds);

/// "0.042x", "1.90x", "1450x".
[[nodiscard]] std::string format_ratio(double ratio);

/// The two largest units: "42s", "3m 20s", "5h 02m", "12d 07h", "3.4k years".
[[nodiscard]] std::string format_duration(double seconds);

/// Seconds since 1970 as "2026-12-26T19:13:00Z".
[[nodiscard]] std::string format_utc(double seconds);

}  // namespace nqueens
