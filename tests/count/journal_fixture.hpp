// A fixture for tests that count with journals in a temporary folder.
#pragma once

#include <string>
#include <vector>

#include "host/count/journal/lines.hpp"
#include "nqueens/nqueens.hpp"
#include "tests/helpers/folder.hpp"

namespace nqueens::testing {

class WithJournals : public InFolder {
 protected:
  /// Options for a count on two CPU threads with the journal `name`. Its notes go to `notes`.
  CountOptions journalled(const std::string& name, Engine engine = Engine::automatic,
                          Shard shard = {}) {
    return {.engine = engine,
            .resources = {Backend::cpu, 2},
            .control = {.on_note = [this](std::string_view note) { notes.emplace_back(note); }},
            .journal = folder / name,
            .shard = shard};
  }

  /// Adds one to the last record's count, with a checksum to match.
  void falsify(const std::string& name, const journal::RunIdentity& run) const {
    std::string text = contents(name);
    text.pop_back();
    const std::size_t last = text.rfind('\n') + 1;
    const journal::EntryCodec codec(run);
    journal::Entry entry = codec.parse(text.substr(last)).value();
    ++entry.record.solutions;
    save(name, text.substr(0, last) + codec.line(entry) + '\n');
  }

  std::vector<std::string> notes;
};

}  // namespace nqueens::testing
