// The keys of the longer list are the *members*, and those of the other list are the *probes*. The
// members are split recursively by the most useful key bit until they fit a block. Members that
// have the bit, its *holders*, cannot fit a probe that has it too, so their side drops such probes:
//
//                  members, probes
//                  |             |
//   holders of bit b,           the other members,
//   probes that lack b          all the probes
#include "host/engines/join/simd_match.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <optional>
#include <utility>

#include "nqueens/detail/join/split_cost.hpp"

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

/// A bucket of at least this many blocks is split exactly on high bits, because dropping the high
/// word saves more than a partly empty block costs.
constexpr std::size_t kBlocksToSplitExactly = 4;

/// Some members, and the probes that may still fit them.
struct Bucket {
  ListView members;
  Fillings probes;
  Key live_bits;     ///< The bits on which a member and a probe may clash.
  Key probe_bits;    ///< The bits that a probe may have.
  Key untried_bits;  ///< The bits that may still be worth splitting on.
  ListView spare;    ///< Scratch space that no enclosing bucket is using.
  std::array<std::optional<BitFrequencies>, 2> probe_frequencies{};  ///< By word, once sampled.

  [[nodiscard]] bool is_wide() const { return live_bits >> kWordBits != 0; }
};

class Matcher {
 public:
  Matcher(const MatchWorkspace& workspace, const std::stop_token& stop)
      : block_keys_(std::min(workspace.block_keys, kBlockKeys)),
        spare_(workspace.spare),
        stop_(&stop) {}

  std::uint64_t count(ListView members, unsigned weight, Fillings probes, Key bits) {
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

  /// Matches the holders of the bit, and leaves the other members in the bucket. Usually it takes
  /// only whole blocks of holders, and the remainder stay in the bucket too.
  void peel_holders(Bucket& bucket, int bit) {
    const Key mask = Key{1} << bit;
    // If no high bit is live, the high words cannot affect a match and need not move.
    const std::size_t holders = bucket.is_wide()
                                    ? move_holders_first<2>(bucket.members, bit, bucket.spare)
                                    : move_holders_first<1>(bucket.members, bit, bucket.spare);
    const bool exactly = holders == bucket.members.size || (bit >= kWordBits && is_large(bucket));
    const std::size_t taken = exactly ? holders : holders / block_keys_ * block_keys_;
    bucket.untried_bits &= ~mask;
    if (taken > 0) {
      Bucket peeled = bucket;
      peeled.members = bucket.members.first(taken);
      drop_probes(peeled, bit);
      visit(peeled);
    }
    bucket.members = bucket.members.after(taken);
    if (taken == holders) bucket.live_bits &= ~mask;
  }

  /// Replaces the probes by a copy of those that lack the bit. With no room for the copy it does
  /// nothing, and the tables find those clashes instead.
  static void drop_probes(Bucket& bucket, int bit) {
    if (bucket.spare.size < bucket.probes.size() + bucket.members.size) return;
    bucket.live_bits &= ~(Key{1} << bit);
    bucket.probe_bits &= ~(Key{1} << bit);
    bucket.probe_frequencies = {};
    for (ListView* probes : {&bucket.probes.plain, &bucket.probes.tied}) {
      *probes = bucket.is_wide() ? copy_lacking<2>(*probes, bit, bucket.spare)
                                 : copy_lacking<1>(*probes, bit, bucket.spare);
      bucket.spare = bucket.spare.after(probes->size);
    }
  }

  [[nodiscard]] bool is_large(const Bucket& bucket) const {
    return bucket.members.size >= kBlocksToSplitExactly * block_keys_;
  }

  /// The bit to split on, or nothing if the bucket should be matched as it is.
  [[nodiscard]] std::optional<int> best_bit(Bucket& bucket) const {
    // With few probes, a split would cost more than it saves.
    if (std::min(bucket.members.size, bucket.probes.plain.size) <= block_keys_) return std::nullopt;
    const bool has_high_bits = bucket.untried_bits >> kWordBits != 0;
    BitChoice choice;
    if (has_high_bits) consider_word(bucket, kHigh, choice);
    if (!has_high_bits || !is_large(bucket)) consider_word(bucket, kLow, choice);
    return choice.bit;
  }

  struct BitChoice {
    std::optional<int> bit;
    float cost = detail::kNoSplit;
  };

  /// Updates `choice` with the cheapest untried bit of one word. It computes `detail::split_cost`
  /// for a vector of bits at a time.
  void consider_word(Bucket& bucket, Word word, BitChoice& choice) const {
    // A bucket with more work ahead is worth a larger sample.
    const std::size_t samples = std::clamp<std::size_t>(bucket.probes.size() / 8, 120, 1920);
    const ListView& probes = bucket.probes.plain;
    const BitFrequencies of_members =
        sample_frequencies(bucket.members.word(word), bucket.members.size, samples);
    std::optional<BitFrequencies>& known = bucket.probe_frequencies[word];
    const BitFrequencies& of_probes =
        known ? *known
              : known.emplace(sample_frequencies(probes.word(word), probes.size, samples / 2));
    const bool exactly = word == kHigh && is_large(bucket);
    const float blocks =
        static_cast<float>(bucket.members.size) / static_cast<float>(exactly ? 1 : block_keys_);

    const hn::ScalableTag<float> tag;
    const auto one = hn::Set(tag, 1);
    std::array<float, kWordBits> costs;
    for (std::size_t at = 0; at < costs.size(); at += kLanes) {
      const auto whole = hn::Floor(hn::Mul(hn::LoadU(tag, &of_members[at]), hn::Set(tag, blocks)));
      const auto taken = hn::Min(one, hn::Mul(whole, hn::Set(tag, 1 / blocks)));
      const auto cost = hn::MulAdd(hn::Sub(one, hn::LoadU(tag, &of_probes[at])), hn::Sqrt(taken),
                                   hn::Sqrt(hn::Sub(one, taken)));
      // Splitting on a high bit helps even if no member has it, because the bit stops being live.
      const auto if_none_taken = exactly ? cost : hn::Set(tag, detail::kNoSplit);
      hn::StoreU(hn::IfThenElse(hn::Eq(whole, hn::Zero(tag)), if_none_taken, cost), tag,
                 &costs[at]);
    }
    for (auto bits = static_cast<std::uint32_t>(bucket.untried_bits >> word * kWordBits); bits != 0;
         bits &= bits - 1) {
      const int bit = std::countr_zero(bits);
      if (costs[bit] < choice.cost) choice = {(word * kWordBits) + bit, costs[bit]};
    }
  }

  /// Matches one block, with the fewest tables from `kBytes` up that cover the live bits.
  template <int kBytes>
  void match_block(ListView members, const Bucket& bucket) {
    if constexpr (kBytes < sizeof(Key)) {
      if (bucket.live_bits >> 8 * kBytes != 0) return match_block<kBytes + 1>(members, bucket);
    }
    block_.load<kBytes>(members, bucket.probe_bits);
    pairs_ += member_weight_ * block_.count_free<kBytes>(bucket.probes.plain);
    pairs_ += detail::kTiedWeight * block_.count_free<kBytes>(bucket.probes.tied);
  }

  MemberBlock block_;
  std::size_t block_keys_;
  ListView spare_;
  const std::stop_token* stop_;
  unsigned member_weight_ = 0;
  std::uint64_t pairs_ = 0;
};

std::uint64_t match_keys(Fillings members, Fillings probes, detail::Key key_bits,
                         const MatchWorkspace& workspace, const std::stop_token& stop) {
  // The longer list gives the members, because its blocks will have more bits in common.
  if (members.size() < probes.size()) std::swap(members, probes);
  Matcher matcher(workspace, stop);
  return matcher.count(members.plain, detail::kPlainWeight, probes, key_bits) +
         matcher.count(members.tied, detail::kTiedWeight, probes, key_bits);
}

}  // namespace
}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::join {

HWY_EXPORT(match_keys);

std::uint64_t match(Fillings one, Fillings other, detail::Key key_bits,
                    const MatchWorkspace& workspace, const std::stop_token& stop) {
  return HWY_DYNAMIC_DISPATCH(match_keys)(one, other, key_bits, workspace, stop);
}

}  // namespace nqueens::join
#endif
