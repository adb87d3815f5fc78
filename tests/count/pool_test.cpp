// A count in pieces. The test carries them, so it can lose, repeat and spoil them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <future>

#include "host/count/pool/piece_pool.hpp"
#include "nqueens/journal.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/folder.hpp"

namespace nqueens::pool {
namespace {

class Pool : public testing::InFolder {
 protected:
  /// Each piece goes to `carry`, with the number of those before it. A second passes whenever there
  /// is none.
  CountResult run(const std::function<void(int number, PieceId, const std::string&)>& carry) {
    CountOptions options;
    options.journal = folder / "journal";
    options.resources.backend = Backend::cpu;
    auto result = std::async([&] { return pool.count(Board::square(size), options); });
    for (int number = 0;
         result.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready;) {
      if (const auto piece = pool.next_piece()) {
        carry(number++, piece->first, piece->second);
      } else {
        ++now;
      }
    }
    return result.get();
  }

  int size = 12;
  std::atomic<int> now = 0;
  PiecePool pool{180, [this] { return now.load(); }};
};

TEST_F(Pool, CountsEachUnitOnceWhateverBecomesOfThePieces) {
  const CountResult result = run([&](int number, PieceId id, const std::string& piece) {
    if (number % 5 == 1) pool.report_lost(id, "it vanished");
    if (number % 5 <= 1) return;
    const std::string report = count_piece(piece);
    pool.hand_in(id, "slot", report);
    pool.hand_in(id, "slot", report);
  });
  EXPECT_EQ(result.total, published::kAll[12]);
  EXPECT_EQ(merge({folder / "journal"}).total, published::kAll[12]);
  EXPECT_TRUE(audit(folder / "journal").disagreements.empty());
}

TEST_F(Pool, APieceThatRunsOutOfTimeGivesBackTheRest) {
  const CountResult result = run([&](int /*number*/, PieceId id, const std::string& text) {
    Piece piece = parse_piece(text);
    piece.seconds = 0;
    const std::string report = count_piece(to_text(piece));
    EXPECT_EQ(parse_report(report).devices.at(0).checked.size(), 1U);
    pool.hand_in(id, "slot", report);
  });
  EXPECT_EQ(result.total, published::kAll[12]);
}

TEST_F(Pool, HandsOutMorePiecesAsItMeetsMoreWorkers) {
  std::vector<std::pair<PieceId, std::string>> held;
  std::size_t most_held = 0;
  int last = -1;
  size = 14;
  static_cast<void>(run([&](int /*number*/, PieceId id, const std::string& piece) {
    held.emplace_back(id, piece);
    while (const auto more = pool.next_piece()) held.push_back(*more);
    most_held = std::max(most_held, held.size());
    now += 2;
    for (const auto& [own, text] : std::exchange(held, {}))
      pool.hand_in(own, std::to_string(++last % 20), count_piece(text));
  }));
  EXPECT_GE(most_held, 20U);
}

TEST_F(Pool, AWrongAnswerWithdrawsThatDevicesEarlierPiecesAndNoOthers) {
  std::uint64_t sound_units = 0;
  const auto carry = [&](int number, PieceId id, const std::string& piece) {
    Report report = parse_report(count_piece(piece));
    DeviceReport& only = report.devices.at(0);
    only.device.origin = {number % 2 == 0 ? "bad" : "good", "build", "cpu"};
    for (const Record& record : only.checked) sound_units += number % 2 * record.units.size;
    if (number == 4) only = {only.device, {}, "it miscounted"};
    pool.hand_in(id, "slot", to_text(report));
  };
  EXPECT_THAT([&] { return run(carry); }, testing::throws_saying<MachineError>("it miscounted"));
  const StatusResult seen = status({folder / "journal"});
  ASSERT_EQ(seen.workers.size(), 1U);
  EXPECT_EQ(seen.workers[0].info.host, "good");
  EXPECT_EQ(seen.sum.units_done, sound_units);
}

TEST_F(Pool, FailsIfNoWorkerCanCount) {
  const auto carry = [&](int /*number*/, PieceId id, const std::string& piece) {
    pool.hand_in(id, "slot", count_piece("[" + piece + "]"));
  };
  EXPECT_THAT([&] { return run(carry); },
              testing::throws_saying<MachineError>("every piece fails", "another version"));
}

}  // namespace
}  // namespace nqueens::pool
