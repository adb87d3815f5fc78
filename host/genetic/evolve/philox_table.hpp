// Philox for the CPU. One block is a chain of dependent multiplications, and with SIMD many take
// little longer. So the streams of a group of individuals begin together, a block at a time. A
// stream that goes on for longer gets several of its own blocks at once.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>

#include "host_device/genetic/streams.hpp"

namespace nqueens::genetic {

inline constexpr Index kPhiloxLanes = 64;

/// One word of each of many blocks.
using PhiloxRow = std::array<std::uint32_t, kPhiloxLanes>;

/// Fills `lanes` lanes of four rows, and perhaps more. Lane i has the block of `counter` with i
/// added to its word number `varied`.
void generate_lanes(const PhiloxBlock& counter, std::uint64_t seed, Index varied, Index lanes,
                    PhiloxRow* rows);

class PhiloxTable {
 public:
  static constexpr Index kMaxSharedWords = 64;

  /// Opens the streams of `lanes` individuals, from that of `counter` on. Their first
  /// `shared_words`, a multiple of 4, are made for all of them as soon as one needs them.
  void open(std::uint64_t seed, const PhiloxBlock& counter, Index lanes, Index shared_words) {
    seed_ = seed;
    counter_ = counter;
    lanes_ = lanes;
    shared_words_ = shared_words;
    filled_ = 0;
    own_lane_ = kPhiloxLanes;
  }

  [[nodiscard]] Index lane_of(const PhiloxBlock& counter) const {
    assert(counter[1] - counter_[1] < lanes_ && counter[3] == counter_[3]);
    return counter[1] - counter_[1];
  }

  [[nodiscard]] std::uint32_t word(Index lane, Index number) {
    if (number < filled_) [[likely]]
      return shared_[number][lane];
    if (lane == own_lane_ && number - own_first_ < 4 * kOwnBlocks)
      return own_[number % 4][(number - own_first_) / 4];
    return make_word(lane, number);
  }

  /// At least the first `words` of every stream, which must be shared ones.
  [[nodiscard]] const PhiloxRow* rows(Index words) {
    for (; filled_ < words; filled_ += 4) {
      generate_lanes({filled_ / 4, counter_[1], counter_[2], counter_[3]}, seed_, 1, lanes_,
                     &shared_[filled_]);
    }
    return shared_.data();
  }

 private:
  static constexpr Index kOwnBlocks = 8;

  [[gnu::noinline]] std::uint32_t make_word(Index lane, Index number) {
    if (number < shared_words_) return rows(number + 1)[number][lane];
    own_lane_ = lane;
    own_first_ = number / 4 * 4;
    generate_lanes({number / 4, counter_[1] + lane, counter_[2], counter_[3]}, seed_, 0, kOwnBlocks,
                   own_.data());
    return own_[number % 4][0];
  }

  alignas(64) std::array<PhiloxRow, kMaxSharedWords> shared_{};
  std::array<PhiloxRow, 4> own_{};  ///< Consecutive blocks of one stream.
  std::uint64_t seed_ = 0;
  PhiloxBlock counter_{};
  Index lanes_ = 0;
  Index shared_words_ = 0;
  Index filled_ = 0;
  Index own_lane_ = kPhiloxLanes;
  Index own_first_ = 0;  ///< The number of `own_`'s first word.
};

/// One lane of a table's rows, for a loop that the compiler is to vectorise.
struct LaneOfTable {
  const PhiloxRow* rows;
  Index lane;
  Index* is_wrong;  ///< Set if a word may have to be drawn again, which this stream never does.
};

}  // namespace nqueens::genetic

namespace nqueens {

/// A stream that the table has open.
template <>
class Words<genetic::PhiloxTable*> : public ExactDraws {
 public:
  Words(std::uint64_t /*seed*/, const PhiloxBlock& counter, genetic::PhiloxTable* table)
      : table_(table), lane_(table->lane_of(counter)) {}

  [[nodiscard]] PhiloxBlock block(std::uint32_t number) const {
    PhiloxBlock words;
    for (std::uint32_t i = 0; i < words.size(); ++i)
      words[i] = table_->word(lane_, (4 * number) + i);
    return words;
  }

  std::uint32_t word() { return table_->word(lane_, drawn_++); }

 private:
  genetic::PhiloxTable* table_;
  std::uint32_t lane_;
  std::uint32_t drawn_ = 0;
};

template <>
class Words<genetic::LaneOfTable> {
 public:
  Words(std::uint64_t /*seed*/, const PhiloxBlock& /*counter*/, genetic::LaneOfTable own)
      : own_(own) {}

  std::uint32_t word() { return (*own_.rows++)[own_.lane]; }

  [[nodiscard]] bool accepts(std::uint32_t fraction, std::uint32_t bound) const {
    *own_.is_wrong |= fraction < bound ? 1 : 0;
    return true;
  }

 private:
  genetic::LaneOfTable own_;
};

}  // namespace nqueens
