#include "host/count/journal/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "host/board/rules.hpp"
#include "host/engines/table.hpp"
#include "host/support/strings.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::journal {
namespace {

constexpr std::size_t kChunkBytes = std::size_t{1} << 20;
constexpr std::size_t kMaxLineBytes = 4096;
constexpr std::size_t kMaxPlainHeaderBytes = 300;
constexpr std::size_t kMaxDamageNotes = 20;
/// A file is not a journal if more than this many bad lines come before its run is identified.
constexpr std::size_t kMaxUnidentifiedLines = 5;

/// Finds the run of an entry whose header is damaged, by trying its checksum against each candidate
/// board and engine.
std::optional<RunIdentity> identify_run(std::string_view line,
                                        const std::optional<Board>& expected) {
  std::vector<Board> boards;
  if (expected) boards.push_back(*expected);
  for (int size = 1; size <= kMaxCountSize; ++size) boards.push_back(checked(Board::square(size)));
  for (const Board& board : boards) {
    for (const EngineInfo& info : all_engines()) {
      RunIdentity run{board, info.engine};
      if (info.takes(board) && EntryCodec(run).parse(line)) return run;
    }
  }
  return std::nullopt;
}

/// Whether a line that failed to parse looks like a damaged or truncated header.
bool may_be_header(std::string_view line) {
  const auto has = [&](std::string_view field) {
    return line.substr(0, kMaxPlainHeaderBytes).find(field) != std::string_view::npos;
  };
  const std::size_t max_bytes =
      has(" fixed=") || has(" blocked=") ? kMaxHeaderBytes : kMaxPlainHeaderBytes;
  return line.size() < max_bytes &&
         (kMagic.starts_with(line) || line.starts_with(kMagic) || has(" numbering="));
}

/// Builds a `ParsedJournal` line by line. `codec_` is empty until a header or an entry has
/// identified the run.
class JournalParser {
 public:
  JournalParser(std::string name, std::optional<Board> expected)
      : name_(std::move(name)), expected_(std::move(expected)) {}

  /// Returns false if the line is damaged.
  bool parse_line(std::string_view line, std::uint64_t number) {
    if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);  // UTF-8 byte-order mark.
    line = trim(line);
    if (line.empty() || line.starts_with("# ")) return true;
    if (const auto version = version_in(line)) return parse_header_line(line, *version, number);
    if (!codec_) {
      if (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF")) {
        throw InputError(fmt::format("'{}' is UTF-16; a journal must be ASCII or UTF-8", name_));
      }
      if (const std::optional<RunIdentity> run = identify_run(line, expected_)) set_run(*run);
    }
    const std::optional<Entry> entry = codec_ ? codec_->parse(line) : std::nullopt;
    if (!entry) return false;
    const UnitRange units = entry->record.units;
    if (units.size == 0 || units.first >= parsed_.units ||
        units.size > parsed_.units - units.first) {
      return false;
    }
    if (entry->withdraws) {
      last_withdrawal_[{units.first, units.size}] = parsed_.records.size();
    } else {
      parsed_.records.push_back(entry->record);
    }
    return true;
  }

  void note_damage(std::string_view line, std::uint64_t number) {
    // Refuse a file that only quotes a journal, or is an archive of one, so that no count appends
    // to it.
    if (!codec_ &&
        (damaged_lines_ == 0 ? !may_be_header(line) : damaged_lines_ == kMaxUnidentifiedLines))
      throw_not_a_journal();
    ++damaged_lines_;
    if (damaged_lines_ > kMaxDamageNotes) return;
    parsed_.notes.push_back(
        fmt::format("'{}' line {} is damaged; any work on it is not trusted", name_, number));
  }

  /// Call at the end of the file. `rest` is the text after the last line ending; it starts at
  /// offset `whole_lines_bytes` of a file of `bytes` bytes.
  ParsedJournal finish(std::string_view rest, std::uint64_t number, std::uint64_t bytes,
                       std::uint64_t whole_lines_bytes) {
    const bool is_valid = parse_line(rest, number);
    parsed_.bytes_to_keep = is_valid ? bytes : whole_lines_bytes;
    parsed_.lacks_line_end = is_valid && !rest.empty();
    if (!codec_) {
      // No run was identified. Accept only a blank file, or one cut off within its header.
      const std::string start = fmt::format("{}{} board=", kMagic, kVersion);
      const bool is_torn_header =
          start.starts_with(rest) || (rest.starts_with(start) && may_be_header(rest));
      if (damaged_lines_ > 0 || !is_torn_header || (bytes > rest.size() && has_text_))
        throw_not_a_journal();
      parsed_.bytes_to_keep = 0;
    } else if (!is_valid) {
      parsed_.notes.push_back(
          fmt::format("'{}' line {} was cut short; its work is not trusted", name_, number));
    }
    if (damaged_lines_ > kMaxDamageNotes) {
      parsed_.notes.push_back(
          fmt::format("'{}' has {} damaged lines in all", name_, damaged_lines_));
    }
    drop_withdrawn();
    return std::move(parsed_);
  }

  void note_text(std::string_view line) { has_text_ = has_text_ || !trim(line).empty(); }

 private:
  bool parse_header_line(std::string_view line, std::uint64_t version, std::uint64_t number) {
    const std::optional<Header> header = parse_header(line);
    if (version > kVersion || (!header && has_valid_checksum(line))) {
      throw InputError(fmt::format(
          "'{}' is from a newer version of nqueens (journal version {}; this one reads {})", name_,
          version, kVersion));
    }
    if (!header) return false;
    if (!codec_) set_run(header->run);
    if (header->run != parsed_.run) {
      throw InputError(fmt::format("'{}' line {} begins another run, {}", name_, number,
                                   header->run.describe()));
    }
    if (header->units != parsed_.units) {
      throw InputError(fmt::format("'{}' numbers {} units, where this version has {}", name_,
                                   header->units, parsed_.units));
    }
    if (!parsed_.shard) parsed_.shard = header->shard;
    return true;
  }

  void set_run(const RunIdentity& run) {
    const CountOptions options;
    parsed_.run = run;
    parsed_.units = make_engine(run.board, run.engine, options)->units();
    codec_.emplace(run);
  }

  /// Moves each record that a later `void` line cancels from `records` to `withdrawn`.
  void drop_withdrawn() {
    if (last_withdrawal_.empty()) return;
    std::vector<Record>& records = parsed_.records;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < records.size(); ++i) {
      const auto found = last_withdrawal_.find({records[i].units.first, records[i].units.size});
      if (found == last_withdrawal_.end() || found->second <= i) {
        if (found != last_withdrawal_.end())
          std::erase_if(parsed_.withdrawn,
                        [&](const Record& each) { return is_same(each, records[i]); });
        records[kept++] = records[i];
      } else {
        parsed_.withdrawn.push_back(records[i]);
      }
    }
    records.resize(kept);
  }

  [[noreturn]] void throw_not_a_journal() const {
    throw InputError(fmt::format(
        "'{}' is not a journal: it has no sound line that begins '{}', nor any sound record", name_,
        trim(kMagic)));
  }

  std::string name_;
  std::optional<Board> expected_;
  ParsedJournal parsed_;
  std::optional<EntryCodec> codec_;
  std::size_t damaged_lines_ = 0;
  bool has_text_ = false;
  /// For each withdrawn range, as (first, size): how many records came before its last `void` line.
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::size_t> last_withdrawal_;
};

}  // namespace

ParsedJournal read(InputFile file, const std::optional<Board>& expected) {
  JournalParser parser(file.name(), expected);
  std::string buffer;
  std::uint64_t bytes = 0;
  std::uint64_t whole_lines_bytes = 0;
  std::uint64_t number = 1;
  char last_end = '\n';
  while (true) {
    const std::size_t got = file.append_to(buffer, kChunkBytes);
    if (got == 0) return parser.finish(buffer, number, bytes, whole_lines_bytes);
    bytes += got;

    std::string_view rest = buffer;
    const auto is_end = [](char c) { return c == '\n' || c == '\r'; };
    for (std::size_t length = 0;
         (length = std::ranges::find_if(rest, is_end) - rest.begin()) < rest.size();
         rest.remove_prefix(length + 1)) {
      const bool ends_crlf = length == 0 && last_end == '\r' && rest[0] == '\n';
      last_end = rest[length];
      parser.note_text(rest.substr(0, length));
      if (!parser.parse_line(rest.substr(0, length), number))
        parser.note_damage(rest.substr(0, length), number);
      whole_lines_bytes = bytes - (rest.size() - length - 1);
      number += ends_crlf ? 0 : 1;
    }
    // Keep only the tail of an overlong line, so that memory use is bounded.
    if (rest.size() > kChunkBytes + kMaxLineBytes) {
      parser.note_damage(rest, number);
      rest.remove_prefix(rest.size() - kMaxLineBytes);
    }
    buffer.erase(0, buffer.size() - rest.size());
  }
}

ParsedJournal read(const std::filesystem::path& path, const Control& control,
                   const std::optional<Board>& expected) {
  ParsedJournal parsed = read(InputFile(path, control.stop), expected);
  for (const std::string& note : parsed.notes) control.note(note);
  return parsed;
}

}  // namespace nqueens::journal
