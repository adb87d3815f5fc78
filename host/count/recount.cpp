#include "host/count/recount.hpp"

#include <array>
#include <bit>
#include <cstdint>

#include "host/count/backtrack/units.hpp"
#include "host/count/join/regions.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

/// Row by row, one square at a time, with each diagonal a bit of its own.
class PlainSearch {
 public:
  PlainSearch(const Position& position, const std::stop_token& stop) : stop_(&stop) {
    for (int row = 0; row < position.lines(Axis::rows); ++row) {
      if (position.is_filled({Axis::rows, row})) continue;
      rows_[unfilled_++] = {row, position.open({Axis::rows, row})};
    }
  }

  [[nodiscard]] std::uint64_t count(int next = 0, std::uint64_t columns = 0, std::uint64_t sums = 0,
                                    std::uint64_t differences = 0) const {
    constexpr int kRowsTooFewToStop = 8;
    if (next == unfilled_) return 1;
    if (unfilled_ - next > kRowsTooFewToStop && stop_->stop_requested()) return 0;
    const auto [row, open] = rows_[next];
    const int from_last = detail::kMaskBits - 1 - row;
    std::uint64_t solutions = 0;
    for (std::uint64_t free = open & ~(columns | sums >> row | differences >> from_last); free != 0;
         free &= free - 1) {
      const std::uint64_t queen = free & (0 - free);
      solutions +=
          count(next + 1, columns | queen, sums | queen << row, differences | queen << from_last);
    }
    return solutions;
  }

 private:
  struct Row {
    int index;
    detail::Mask open;
  };

  std::array<Row, detail::kMaskBits> rows_{};
  int unfilled_ = 0;
  const std::stop_token* stop_;
};

class PlainMethod final : public Method {
 public:
  PlainMethod(const Board& board, Stretch stretch)
      : units_(std::make_shared<const backtrack::Units>(board)), stretch_(stretch) {}

  [[nodiscard]] Engine engine() const override { return Engine::reference; }
  [[nodiscard]] std::uint64_t units() const override { return stretch_.size; }
  [[nodiscard]] Need need_for_gpus() const override { return Need::never; }

  [[nodiscard]] CountBatch cpu_counter(int /*threads*/) const override {
    return [units = units_, first = stretch_.first](Stretch batch, const std::stop_token& stop) {
      Uint128 solutions = 0;
      for (std::uint64_t i = batch.first; i < batch.end() && !stop.stop_requested(); ++i) {
        const std::optional<backtrack::Unit> unit = (*units)[first + i];
        if (unit) solutions += Uint128{PlainSearch(unit->position, stop).count()} * unit->weight;
      }
      return solutions;
    };
  }

  [[nodiscard]] Workers gpu_workers() const override {
    throw InputError("a backtrack journal is audited on the CPU only; leave out cuda and devices");
  }

 private:
  std::shared_ptr<const backtrack::Units> units_;
  Stretch stretch_;
};

}  // namespace

std::unique_ptr<Method> recount_method(const Board& board, Engine engine, Stretch units,
                                       const CountOptions& options) {
  if (engine == Engine::backtrack) return std::make_unique<PlainMethod>(board, units);
  if (engine != Engine::join) throw InputError("only backtrack and join journals can be audited");
  const join::Units all(board.rows);
  auto regions = std::make_shared<join::Regions>(all);
  for (std::uint64_t number = units.first; number < units.end(); ++number)
    regions->add(all[number]);
  return backtrack_method(std::move(regions), options);
}

}  // namespace nqueens
