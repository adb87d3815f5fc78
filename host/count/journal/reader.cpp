#include "host/count/journal/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "host/board/rules.hpp"
#include "host/engines/table.hpp"
#include "host/support/text_file.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::journal {
namespace {

constexpr std::size_t kChunkBytes = std::size_t{1} << 20;
constexpr std::size_t kLongestLine = 4096;
constexpr std::size_t kLongestPlainHeader = 300;
constexpr std::size_t kMaxDamageNotes = 20;
/// So many lines that say nothing of a run show that a file is no journal.
constexpr std::size_t kMaxStrangeLines = 5;

/// With the header damaged, a record's checksum still tells which run it is of.
std::optional<Run> run_that_sealed(std::string_view line, const std::optional<Board>& expected) {
  std::vector<Board> boards;
  if (expected) boards.push_back(*expected);
  for (int size = 1; size <= kMaxCountSize; ++size) boards.push_back(checked(Board::square(size)));
  for (const Board& board : boards) {
    for (const EngineInfo& info : all_engines()) {
      Run run{board, info.engine};
      if (info.takes(board) && EntryCodec(run).parse(line)) return run;
    }
  }
  return std::nullopt;
}

bool may_be_header(std::string_view line) {
  const auto has = [&](std::string_view field) {
    return line.substr(0, kLongestPlainHeader).find(field) != std::string_view::npos;
  };
  const std::size_t longest =
      has(" fixed=") || has(" blocked=") ? kLongestHeader : kLongestPlainHeader;
  return line.size() < longest &&
         (kMagic.starts_with(line) || line.starts_with(kMagic) || has(" numbering="));
}

class Reader {
 public:
  Reader(std::string name, std::optional<Board> expected)
      : name_(std::move(name)), expected_(std::move(expected)) {}

  /// Returns whether the line is sound.
  bool take(std::string_view line, std::uint64_t number) {
    if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
    line = trim(line);
    if (line.empty() || line.starts_with("# ")) return true;
    if (const auto version = version_in(line)) return take_header(line, *version, number);
    if (!codec_) {
      if (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF")) {
        throw InputError(fmt::format("'{}' is UTF-16; a journal must be ASCII or UTF-8", name_));
      }
      if (const std::optional<Run> run = run_that_sealed(line, expected_)) set_run(*run);
    }
    const std::optional<Entry> entry = codec_ ? codec_->parse(line) : std::nullopt;
    if (!entry) return false;
    const UnitRange units = entry->record.units;
    if (units.size == 0 || units.first >= contents_.units ||
        units.size > contents_.units - units.first) {
      return false;
    }
    if (entry->withdraws) {
      withdrawn_[{units.first, units.size}] = contents_.records.size();
    } else {
      contents_.records.push_back(entry->record);
    }
    return true;
  }

  void note_damage(std::string_view line, std::uint64_t number) {
    // A file that only quotes a journal, or is an archive of one, must not be written to.
    if (!codec_ && (damaged_ == 0 ? !may_be_header(line) : damaged_ == kMaxStrangeLines)) refuse();
    ++damaged_;
    if (damaged_ > kMaxDamageNotes) return;
    contents_.notes.push_back(
        fmt::format("'{}' line {} is damaged; any work on it is not trusted", name_, number));
  }

  /// `rest` is what follows the last line end, which is `whole_lines` bytes in.
  Contents finish(std::string_view rest, std::uint64_t number, std::uint64_t bytes,
                  std::uint64_t whole_lines) {
    const bool is_sound = take(rest, number);
    contents_.kept_bytes = is_sound ? bytes : whole_lines;
    contents_.lacks_line_end = is_sound && !rest.empty();
    if (!codec_) {
      const std::string start = fmt::format("{}{} board=", kMagic, kVersion);
      const bool is_torn_header =
          start.starts_with(rest) || (rest.starts_with(start) && may_be_header(rest));
      if (damaged_ > 0 || !is_torn_header || (bytes > rest.size() && has_text_)) refuse();
      contents_.kept_bytes = 0;
    } else if (!is_sound) {
      contents_.notes.push_back(
          fmt::format("'{}' line {} was cut short; its work is not trusted", name_, number));
    }
    if (damaged_ > kMaxDamageNotes) {
      contents_.notes.push_back(fmt::format("'{}' has {} damaged lines in all", name_, damaged_));
    }
    drop_withdrawn();
    return std::move(contents_);
  }

  void note_text(std::string_view line) { has_text_ = has_text_ || !trim(line).empty(); }

 private:
  bool take_header(std::string_view line, std::uint64_t version, std::uint64_t number) {
    const std::optional<Header> header = parse_header(line);
    if (version > kVersion || (!header && is_sealed(line))) {
      throw InputError(fmt::format(
          "'{}' is from a newer version of nqueens (journal version {}; this one reads {})", name_,
          version, kVersion));
    }
    if (!header) return false;
    if (!codec_) set_run(header->run);
    if (header->run != contents_.run) {
      throw InputError(fmt::format("'{}' line {} begins another run, {}", name_, number,
                                   header->run.describe()));
    }
    if (header->units != contents_.units) {
      throw InputError(fmt::format("'{}' numbers {} units, where this version has {}", name_,
                                   header->units, contents_.units));
    }
    if (!contents_.shard) contents_.shard = header->shard;
    return true;
  }

  void set_run(const Run& run) {
    const CountOptions options;
    contents_.run = run;
    contents_.units = make_engine(run.board, run.engine, options)->units();
    codec_.emplace(run);
  }

  void drop_withdrawn() {
    if (withdrawn_.empty()) return;
    std::vector<Record>& records = contents_.records;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < records.size(); ++i) {
      const auto found = withdrawn_.find({records[i].units.first, records[i].units.size});
      if (found == withdrawn_.end() || found->second <= i) {
        if (found != withdrawn_.end())
          std::erase_if(contents_.withdrawn,
                        [&](const Record& each) { return is_same(each, records[i]); });
        records[kept++] = records[i];
      } else {
        contents_.withdrawn.push_back(records[i]);
      }
    }
    records.resize(kept);
  }

  [[noreturn]] void refuse() const {
    throw InputError(fmt::format(
        "'{}' is not a journal: it has no sound line that begins '{}', nor any sound record", name_,
        trim(kMagic)));
  }

  std::string name_;
  std::optional<Board> expected_;
  Contents contents_;
  std::optional<EntryCodec> codec_;
  std::size_t damaged_ = 0;
  bool has_text_ = false;
  /// For each stretch, how many records came before its last withdrawal.
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::size_t> withdrawn_;
};

}  // namespace

Contents read(InputFile file, const std::optional<Board>& expected) {
  Reader reader(file.name(), expected);
  std::string buffer;
  std::uint64_t bytes = 0;
  std::uint64_t whole_lines = 0;
  std::uint64_t number = 1;
  char last_end = '\n';
  while (true) {
    const std::size_t got = file.append_to(buffer, kChunkBytes);
    if (got == 0) return reader.finish(buffer, number, bytes, whole_lines);
    bytes += got;

    std::string_view rest = buffer;
    const auto is_end = [](char c) { return c == '\n' || c == '\r'; };
    for (std::size_t length = 0;
         (length = std::ranges::find_if(rest, is_end) - rest.begin()) < rest.size();
         rest.remove_prefix(length + 1)) {
      const bool ends_crlf = length == 0 && last_end == '\r' && rest[0] == '\n';
      last_end = rest[length];
      reader.note_text(rest.substr(0, length));
      if (!reader.take(rest.substr(0, length), number))
        reader.note_damage(rest.substr(0, length), number);
      whole_lines = bytes - (rest.size() - length - 1);
      number += ends_crlf ? 0 : 1;
    }
    // A line of any length takes no more memory than this.
    if (rest.size() > kChunkBytes + kLongestLine) {
      reader.note_damage(rest, number);
      rest.remove_prefix(rest.size() - kLongestLine);
    }
    buffer.erase(0, buffer.size() - rest.size());
  }
}

Contents read(const std::filesystem::path& path, const Control& control,
              const std::optional<Board>& expected) {
  Contents contents = read(InputFile(path, control.stop), expected);
  for (const std::string& note : contents.notes) control.note(note);
  return contents;
}

}  // namespace nqueens::journal
