// The members are split again and again by the most useful key bit, until they fit a block. The
// probes follow them down, and on the side that has the bit, those that have it too are dropped.
#include "host/engines/join/simd_match.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <optional>
#include <utility>

#include "nqueens/detail/join/split.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/engines/join/simd_match.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "host/engines/join/simd_block-inl.hpp"
#include "host/engines/join/simd_buckets-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {
namespace {

using detail::Key;

/// From this many blocks, ridding the keys of their high word is worth a block that is part empty.
constexpr std::size_t kBlocksToSplitExactly = 4;

/// Some members, and the probes that may still fit them.
struct Bucket {
  List members;
  Fillings probes;
  Key live;     ///< The bits on which a member and a probe may clash.
  Key asked;    ///< Those that a probe may have.
  Key untried;  ///< Those that may yet be worth splitting on.
  List spare;
  std::array<std::optional<Shares>, 2> probe_shares{};  ///< By word, once they are sampled.

  [[nodiscard]] bool is_wide() const { return live >> kWordBits != 0; }
};

class Matcher {
 public:
  Matcher(const MatchSpace& space, const std::stop_token& stop)
      : block_keys_(std::min(space.block_keys, kBlockKeys)), spare_(space.spare), stop_(&stop) {}

  std::uint64_t count(List members, unsigned weight, Fillings probes, Key bits) {
    member_weight_ = weight;
    pairs_ = 0;
    visit({members, probes, bits, bits, bits, spare_});
    return pairs_;
  }

 private:
  void visit(Bucket bucket) {
    while (bucket.members.size > 0 && bucket.probes.size() > 0 && !stop_->stop_requested()) {
      if (const std::optional<int> bit = best_bit(bucket)) {
        peel_holders(bucket, *bit);
      } else {
        const std::size_t members = std::min(bucket.members.size, block_keys_);
        match_block<4>(bucket.members.first(members), bucket);
        bucket.members = bucket.members.after(members);
      }
    }
  }

  /// Matches the members that have the bit, and leaves the others in the bucket. Usually it takes
  /// only whole blocks, and leaves the odd holders too.
  void peel_holders(Bucket& bucket, int bit) {
    const Key mask = Key{1} << bit;
    // With no high bit live, members differ in none that matters, so their high words may stay put.
    const std::size_t holders = bucket.is_wide()
                                    ? move_holders_first<2>(bucket.members, bit, bucket.spare)
                                    : move_holders_first<1>(bucket.members, bit, bucket.spare);
    const bool exactly = holders == bucket.members.size || (bit >= kWordBits && is_large(bucket));
    const std::size_t taken = exactly ? holders : holders / block_keys_ * block_keys_;
    bucket.untried &= ~mask;
    if (taken > 0) {
      Bucket peeled = bucket;
      peeled.members = bucket.members.first(taken);
      drop_probes(peeled, bit);
      visit(peeled);
    }
    bucket.members = bucket.members.after(taken);
    if (taken == holders) bucket.live &= ~mask;
  }

  /// With no room for the copy it does nothing, and the tables find those clashes.
  static void drop_probes(Bucket& bucket, int bit) {
    if (bucket.spare.size < bucket.probes.size() + bucket.members.size) return;
    bucket.live &= ~(Key{1} << bit);
    bucket.asked &= ~(Key{1} << bit);
    bucket.probe_shares = {};
    for (List* probes : {&bucket.probes.plain, &bucket.probes.tied}) {
      *probes = bucket.is_wide() ? copy_lacking<2>(*probes, bit, bucket.spare)
                                 : copy_lacking<1>(*probes, bit, bucket.spare);
      bucket.spare = bucket.spare.after(probes->size);
    }
  }

  [[nodiscard]] bool is_large(const Bucket& bucket) const {
    return bucket.members.size >= kBlocksToSplitExactly * block_keys_;
  }

  [[nodiscard]] std::optional<int> best_bit(Bucket& bucket) const {
    // With few probes, a split would cost more than it saves.
    if (std::min(bucket.members.size, bucket.probes.plain.size) <= block_keys_) return std::nullopt;
    const bool has_high_bits = bucket.untried >> kWordBits != 0;
    Choice choice;
    if (has_high_bits) consider_word(bucket, kHigh, choice);
    if (!has_high_bits || !is_large(bucket)) consider_word(bucket, kLow, choice);
    return choice.bit;
  }

  struct Choice {
    std::optional<int> bit;
    float cost = detail::kNoSplit;
  };

  /// Works out `split_cost` (nqueens/detail/join/split.hpp) for a vector of bits at a time.
  void consider_word(Bucket& bucket, Word word, Choice& choice) const {
    // More work to come is worth a better look.
    const std::size_t samples = std::clamp<std::size_t>(bucket.probes.size() / 8, 120, 1920);
    const List& probes = bucket.probes.plain;
    const Shares of_members =
        sample_shares(bucket.members.word(word), bucket.members.size, samples);
    std::optional<Shares>& known = bucket.probe_shares[word];
    const Shares& of_probes =
        known ? *known : known.emplace(sample_shares(probes.word(word), probes.size, samples / 2));
    const bool exactly = word == kHigh && is_large(bucket);
    const float blocks =
        static_cast<float>(bucket.members.size) / static_cast<float>(exactly ? 1 : block_keys_);

    const hn::ScalableTag<float> tag;
    const auto one = hn::Set(tag, 1);
    Shares costs;
    for (std::size_t at = 0; at < costs.size(); at += kLanes) {
      const auto whole = hn::Floor(hn::Mul(hn::LoadU(tag, &of_members[at]), hn::Set(tag, blocks)));
      const auto taken = hn::Min(one, hn::Mul(whole, hn::Set(tag, 1 / blocks)));
      const auto cost = hn::MulAdd(hn::Sub(one, hn::LoadU(tag, &of_probes[at])), hn::Sqrt(taken),
                                   hn::Sqrt(hn::Sub(one, taken)));
      // Settling a high bit is of use even if no member has it.
      const auto if_none_taken = exactly ? cost : hn::Set(tag, detail::kNoSplit);
      hn::StoreU(hn::IfThenElse(hn::Eq(whole, hn::Zero(tag)), if_none_taken, cost), tag,
                 &costs[at]);
    }
    for (auto bits = static_cast<std::uint32_t>(bucket.untried >> word * kWordBits); bits != 0;
         bits &= bits - 1) {
      const int bit = std::countr_zero(bits);
      if (costs[bit] < choice.cost) choice = {(word * kWordBits) + bit, costs[bit]};
    }
  }

  template <int kBytes>
  void match_block(List members, const Bucket& bucket) {
    if constexpr (kBytes < sizeof(Key)) {
      if (bucket.live >> 8 * kBytes != 0) return match_block<kBytes + 1>(members, bucket);
    }
    block_.load<kBytes>(members, bucket.asked);
    pairs_ += member_weight_ * block_.count_free<kBytes>(bucket.probes.plain);
    pairs_ += detail::kTiedWeight * block_.count_free<kBytes>(bucket.probes.tied);
  }

  Block block_;
  std::size_t block_keys_;
  List spare_;
  const std::stop_token* stop_;
  unsigned member_weight_ = 0;
  std::uint64_t pairs_ = 0;
};

std::uint64_t match_keys(Fillings members, Fillings probes, detail::Key key_bits,
                         const MatchSpace& space, const std::stop_token& stop) {
  // More members make blocks that have more in common.
  if (members.size() < probes.size()) std::swap(members, probes);
  Matcher matcher(space, stop);
  return matcher.count(members.plain, detail::kPlainWeight, probes, key_bits) +
         matcher.count(members.tied, detail::kTiedWeight, probes, key_bits);
}

}  // namespace
}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::join {

HWY_EXPORT(match_keys);

std::uint64_t match(Fillings one, Fillings other, detail::Key key_bits, const MatchSpace& space,
                    const std::stop_token& stop) {
  return HWY_DYNAMIC_DISPATCH(match_keys)(one, other, key_bits, space, stop);
}

}  // namespace nqueens::join
#endif
