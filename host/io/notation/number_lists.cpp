#include "host/io/notation/number_lists.hpp"

#include <fmt/format.h>

#include <utility>

namespace nqueens::notation {
namespace {

constexpr std::size_t kGroupsToJudgeBy = 64;

std::vector<int> digits_of(const Group& group) {
  std::vector<int> digits(group.last_digits);
  int number = group.numbers[0];
  for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit, number /= 10)
    *digit = number % 10;
  return digits;
}

}  // namespace

void NumberLists::finish() {
  scanner_.finish();
  if (!layout_ && !first_groups_.empty()) settle_layout();
  if (whole_.line != 0) reader_->take(std::move(whole_));
}

void NumberLists::take(Group group) {
  if (layout_) {
    use(std::move(group));
    return;
  }
  const bool is_a_list = group.numbers.size() > 2;
  first_groups_.push_back(std::move(group));
  if (is_a_list || first_groups_.size() == kGroupsToJudgeBy) settle_layout();
}

NumberLists::Layout NumberLists::likely_layout() const {
  const Group& first = first_groups_.front();
  const std::size_t size = first.numbers.size();
  const auto all = [&](auto holds) { return std::ranges::all_of(first_groups_, holds); };
  const std::optional<Extent> extent = reader_->declared.extent;
  if (size > 2 || (extent && std::cmp_equal(extent->rows, size))) return Layout::lists;
  if (size == 2) {
    const bool are_squares = all([](const Group& group) {
      return group.numbers.size() == 2 && std::ranges::min(group.numbers) >= 0;
    });
    return are_squares && (first_groups_.size() > 2 || extent) ? Layout::pairs : Layout::lists;
  }
  // The columns of a long list vary in length, or have digits that no run so short could.
  const int width = first.last_digits;
  const bool are_runs =
      width > 1 && all([&](const Group& group) {
        return group.last_digits == width &&
               (first_groups_.size() == 1 || std::ranges::max(digits_of(group)) <= width);
      });
  if (are_runs) return Layout::digits;
  return first_groups_.size() == 1 ? Layout::lists : Layout::one_a_line;
}

void NumberLists::settle_layout() {
  layout_ = likely_layout();
  for (Group& group : std::exchange(first_groups_, {})) use(std::move(group));
}

void NumberLists::use(Group group) {
  if (layout_ == Layout::lists) {
    reader_->take({.form = "list", .line = group.line, .list = std::move(group.numbers)});
    return;
  }
  const std::size_t wanted = layout_ == Layout::pairs ? 2 : 1;
  if (group.numbers.size() != wanted) {
    start_.fail_at(group.line, fmt::format("this line has {} numbers, and the first has {}",
                                           group.numbers.size(), wanted));
  }
  if (layout_ != Layout::one_a_line && std::ranges::min(group.numbers) < 0) {
    start_.fail_at(group.line, "a number is missing or negative");
  }
  if (layout_ == Layout::digits) {
    reader_->take({.form = "run of digits", .line = group.line, .list = digits_of(group)});
    return;
  }
  if (whole_.line == 0) whole_.line = group.line;
  if (layout_ == Layout::pairs) {
    whole_.form = "list of (row, column) pairs";
    whole_.squares.push_back({group.numbers[0], group.numbers[1]});
  } else {
    whole_.form = "list with one number a line";
    if (whole_.list.size() == whole_.list.capacity()) make_room(whole_.list, start_);
    whole_.list.push_back(group.numbers[0]);
  }
}

}  // namespace nqueens::notation
