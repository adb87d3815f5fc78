#include "host/count/journal/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "host/board/rules.hpp"
#include "host/engines/table.hpp"
#include "host/support/checksum.hpp"
#include "host/support/stop.hpp"
#include "host/support/strings.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::journal {
namespace {

constexpr std::size_t kChunkBytes = std::size_t{1} << 20;
constexpr std::size_t kMaxLineBytes = 4096;
constexpr std::size_t kMaxPlainHeaderBytes = 300;
constexpr std::size_t kMaxDamageNotes = 20;
/// A file is not a journal if more than this many bad lines come before its run is identified. It
/// is also the most entries that `identify_run` is tried on.
constexpr std::size_t kMaxUnidentifiedLines = 5;

constexpr std::string_view kMixedUnitsAdvice =
    ". Each engine and numbering divides a board differently, so these do not add up. Keep the "
    "journals of one, and count the shards that they lack with --reuse JOURNAL...";

/// Finds the run of an entry whose header is damaged, by trying its checksum against each candidate
/// board, engine and numbering.
std::optional<RunIdentity> identify_run(std::string_view line,
                                        const std::optional<Board>& expected) {
  std::vector<Board> boards;
  if (expected) boards.push_back(*expected);
  for (std::size_t rules = 0; rules < kPieces.size(); ++rules) {
    for (Board board{1, 1, 1, {}, {}, static_cast<RuleSet>(rules)}; fits_backtrack(board);
         board.queens = board.columns = ++board.rows)
      boards.push_back(board);
  }
  for (const Board& board : boards) {
    for (const RunIdentity& run : known_runs(board)) {
      if (EntryCodec(run).parse(line)) return run;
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

/// Whether the text is empty, or is the start of a header.
bool is_torn_header(std::string_view text) {
  for (std::uint64_t version = 1; version <= kVersion; ++version) {
    const std::string start = fmt::format("{}{} board=", kMagic, version);
    if (start.starts_with(text) || (text.starts_with(start) && may_be_header(text))) return true;
  }
  return false;
}

/// Parses one file, line by line. `codec_` is empty until a header or an entry has identified the
/// run. Entries wait until then, since sorting a file moves its header down.
class FileParser {
 public:
  FileParser(std::string name, std::optional<Board> expected, ContentsBuilder& builder)
      : name_(std::move(name)), expected_(std::move(expected)), builder_(&builder) {}

  void parse_whole_line(std::string_view line, std::uint64_t number) {
    has_text_ = has_text_ || !trim(line).empty();
    if (parse_line(line, number)) return;
    if (!codec_ && looks_like_entry(line)) {
      waiting_.emplace_back(line, number);
    } else {
      note_damage(line, number);
    }
  }

  void note_damage(std::string_view line, std::uint64_t number) {
    if (!codec_ && !may_be_header(line)) {
      // An archive of a journal is binary.
      if (line.size() > kMaxLineBytes || line.find('\0') != std::string_view::npos)
        throw_not_a_journal();
      has_text_above_ = true;
    }
    if (!codec_ && damaged_lines_ == kMaxUnidentifiedLines) throw_not_a_journal();
    note_if_quoted(line);
    // `cat` joins a header to the torn last line of the file before.
    if (codec_ && line.find(kMagic) != std::string_view::npos)
      builder_->version_1().note_disorder();
    ++damaged_lines_;
    if (damaged_lines_ > kMaxDamageNotes) return;
    summary_.notes.push_back(
        fmt::format("'{}' line {} is damaged; any work on it is not trusted", name_, number));
  }

  /// Call at the end of the file. `rest` is the text after the last line ending; it starts at
  /// offset `whole_lines_bytes` of a file of `bytes` bytes.
  FileSummary finish(std::string_view rest, std::uint64_t number, std::uint64_t bytes,
                     std::uint64_t whole_lines_bytes) {
    const bool is_valid = parse_line(rest, number);
    if (!codec_) {
      if (has_text_ || damaged_lines_ > 0 || !is_torn_header(rest)) throw_not_a_journal();
      return {};
    }
    summary_.is_empty = false;
    summary_.bytes_to_keep = is_valid ? bytes : whole_lines_bytes;
    summary_.lacks_line_end = is_valid && !rest.empty();
    if (!is_valid) {
      note_if_quoted(rest);
      summary_.notes.push_back(
          fmt::format("'{}' line {} was cut short; its work is not trusted", name_, number));
    }
    if (damaged_lines_ > kMaxDamageNotes) {
      summary_.notes.push_back(
          fmt::format("'{}' has {} damaged lines in all", name_, damaged_lines_));
    }
    builder_->end_file();
    return std::move(summary_);
  }

 private:
  /// Notes other text both above and below the journal's lines, as in a log that quotes a journal.
  /// Zero bytes, which a power cut may leave, do not count as text.
  void note_if_quoted(std::string_view bad_line) {
    const bool is_text = !looks_like_entry(bad_line) && !bad_line.starts_with('\0');
    if (codec_ && has_text_above_ && is_text) summary_.is_quoted = true;
  }

  /// Returns false if the line is damaged, or is an entry of a run that is not yet known.
  bool parse_line(std::string_view line, std::uint64_t number) {
    if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);  // UTF-8 byte-order mark.
    line = trim(line);
    if (line.empty()) return true;
    if (line.starts_with("# ")) {
      builder_->version_1().note_comment(line);
      return true;
    }
    if (const auto version = version_in(line)) return parse_header_line(line, *version, number);
    if (!codec_) identify_by_entry(line, number);
    return add_entry(line);
  }

  bool add_entry(std::string_view line) {
    const std::optional<Entry> entry = codec_ ? codec_->parse(line) : std::nullopt;
    return entry && builder_->add(*entry);
  }

  void identify_by_entry(std::string_view line, std::uint64_t number) {
    if (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF")) {
      throw InputError(fmt::format("'{}' is UTF-16; a journal must be ASCII or UTF-8", name_));
    }
    if (waiting_.size() >= kMaxUnidentifiedLines) return;
    const std::optional<RunIdentity> run = identify_run(line, expected_);
    if (!run) return;
    // With no damaged line above, the header has been moved or removed.
    if (damaged_lines_ == 0) builder_->version_1().note_disorder();
    set_run(*run, number);
  }

  bool parse_header_line(std::string_view line, std::uint64_t version, std::uint64_t number) {
    const std::optional<Header> header = parse_header(line);
    if (version > kVersion) {
      throw InputError(fmt::format(
          "'{}' is from a newer version of nqueens (journal version {}; this one reads {})", name_,
          version, kVersion));
    }
    if (!header && without_checksum(0, line)) {
      throw InputError(fmt::format(
          "'{}' is from a newer version of nqueens: this one does not know its board, its engine "
          "or its numbering of that board",
          name_));
    }
    if (!header) return false;
    if (codec_ || !waiting_.empty()) builder_->version_1().note_disorder();
    set_run(header->run, number);
    if (header->units != builder_->units()) {
      throw InputError(fmt::format("'{}' numbers {} units, where this version has {}", name_,
                                   header->units, builder_->units()));
    }
    builder_->add(*header);
    return true;
  }

  void set_run(const RunIdentity& run, std::uint64_t number) {
    if (const std::optional<RunIdentity>& known = builder_->run(); !known) {
      builder_->set_run(run, engine_info(run.engine).units(run.board, run.numbering));
    } else if (run != *known) {
      throw InputError(fmt::format("'{}' line {} begins another run: it counts {}, and not {}{}",
                                   name_, number, run.describe(), known->describe(),
                                   run.board == known->board ? kMixedUnitsAdvice : ""));
    }
    codec_.emplace(run);
    for (const auto& [line, its_number] : std::exchange(waiting_, {})) {
      if (!add_entry(trim(line))) note_damage(line, its_number);
    }
  }

  [[noreturn]] void throw_not_a_journal() const {
    throw InputError(fmt::format(
        "'{}' is not a journal: it has no sound line that begins '{}', nor any sound record", name_,
        trim(kMagic)));
  }

  std::string name_;
  std::optional<Board> expected_;
  ContentsBuilder* builder_;
  FileSummary summary_;
  std::optional<EntryCodec> codec_;
  std::vector<std::pair<std::string, std::uint64_t>> waiting_;  ///< Lines, with their numbers.
  std::size_t damaged_lines_ = 0;
  bool has_text_ = false;
  bool has_text_above_ = false;  ///< Other text came before the journal's lines.
};

}  // namespace

FileSummary read(InputFile file, const std::optional<Board>& expected, ContentsBuilder& builder,
                 const std::stop_token& stop) {
  FileParser parser(file.name(), expected, builder);
  std::string buffer;
  std::uint64_t bytes = 0;
  std::uint64_t whole_lines_bytes = 0;
  std::uint64_t number = 1;
  char last_end = '\n';
  while (true) {
    const std::size_t got = file.append_to(buffer, kChunkBytes);
    if (file.was_stopped()) throw Stopped();
    if (got == 0) return parser.finish(buffer, number, bytes, whole_lines_bytes);
    bytes += got;
    if (bytes > kChunkBytes) throw_if_stopped(stop);

    std::string_view rest = buffer;
    // A search for one character is several times faster than for either of two.
    const bool has_returns = rest.find('\r') != std::string_view::npos;
    for (std::size_t length = 0; (length = has_returns ? rest.find_first_of("\n\r")
                                                       : rest.find('\n')) != std::string_view::npos;
         rest.remove_prefix(length + 1)) {
      const bool ends_crlf = length == 0 && last_end == '\r' && rest[0] == '\n';
      last_end = rest[length];
      parser.parse_whole_line(rest.substr(0, length), number);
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

void read_with_notes(const std::filesystem::path& path, const std::optional<Board>& expected,
                     ContentsBuilder& builder, const Control& control) {
  const FileSummary summary = read(InputFile(path, control.stop), expected, builder);
  for (const std::string& note : summary.notes) control.note(note);
  if (summary.is_empty) control.note(fmt::format("'{}' is empty", path.string()));
}

Contents read(const std::vector<std::filesystem::path>& paths, const Control& control) {
  ContentsBuilder builder;
  for (const std::filesystem::path& path : paths) {
    const std::optional<RunIdentity>& run = builder.run();
    read_with_notes(path, run ? std::optional(run->board) : std::nullopt, builder, control);
  }
  return builder.finish(control.stop);
}

}  // namespace nqueens::journal
