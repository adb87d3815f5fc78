#include "host/io/notation/number_lists.hpp"

#include <fmt/format.h>

#include <utility>

namespace nqueens::notation {
namespace {

constexpr std::size_t kLayoutSampleGroups = 64;

std::vector<int> digits_of(const NumberGroup& group) {
  std::vector<int> digits(group.last_digits);
  int number = group.numbers[0];
  for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit, number /= 10)
    *digit = number % 10;
  return digits;
}

}  // namespace

void NumberListReader::finish() {
  scanner_.finish();
  if (!layout_ && !first_groups_.empty()) choose_layout();
  if (single_placement_.line != 0) context_->on_placement(std::move(single_placement_));
}

void NumberListReader::take(NumberGroup group) {
  if (layout_) {
    use(std::move(group));
    return;
  }
  const bool is_a_list = group.numbers.size() > 2;
  first_groups_.push_back(std::move(group));
  if (is_a_list || first_groups_.size() == kLayoutSampleGroups) choose_layout();
}

NumberListReader::Layout NumberListReader::likely_layout() const {
  const NumberGroup& first = first_groups_.front();
  const std::size_t size = first.numbers.size();
  const auto all = [&](auto holds) { return std::ranges::all_of(first_groups_, holds); };
  const std::optional<Extent> extent = context_->declared.extent;
  if (size > 2 || (extent && std::cmp_equal(extent->rows, size))) return Layout::lists;
  if (size == 2) {
    const bool are_squares = all([](const NumberGroup& group) {
      return group.numbers.size() == 2 && std::ranges::min(group.numbers) >= 0;
    });
    return are_squares && (first_groups_.size() > 2 || extent) ? Layout::pairs : Layout::lists;
  }
  // Tell runs of digits from one column per line. Runs all have the same length, and no digit above
  // that length.
  const int width = first.last_digits;
  const bool are_runs =
      width > 1 && all([&](const NumberGroup& group) {
        return group.last_digits == width &&
               (first_groups_.size() == 1 || std::ranges::max(digits_of(group)) <= width);
      });
  if (are_runs) return Layout::digits;
  return first_groups_.size() == 1 ? Layout::lists : Layout::one_per_line;
}

void NumberListReader::choose_layout() {
  layout_ = likely_layout();
  for (NumberGroup& group : std::exchange(first_groups_, {})) use(std::move(group));
}

void NumberListReader::use(NumberGroup group) {
  if (layout_ == Layout::lists) {
    context_->on_placement({.form = "list", .line = group.line, .list = std::move(group.numbers)});
    return;
  }
  const std::size_t expected = layout_ == Layout::pairs ? 2 : 1;
  if (group.numbers.size() != expected) {
    start_.fail_at(group.line, fmt::format("this line has {} numbers, and the first has {}",
                                           group.numbers.size(), expected));
  }
  if (layout_ != Layout::one_per_line && std::ranges::min(group.numbers) < 0) {
    start_.fail_at(group.line, "a number is missing or negative");
  }
  if (layout_ == Layout::digits) {
    context_->on_placement({.form = "run of digits", .line = group.line, .list = digits_of(group)});
    return;
  }
  if (single_placement_.line == 0) single_placement_.line = group.line;
  if (layout_ == Layout::pairs) {
    single_placement_.form = "list of (row, column) pairs";
    single_placement_.squares.push_back({group.numbers[0], group.numbers[1]});
  } else {
    single_placement_.form = "list with one number a line";
    if (single_placement_.list.size() == single_placement_.list.capacity())
      grow_list(single_placement_.list, start_);
    single_placement_.list.push_back(group.numbers[0]);
  }
}

}  // namespace nqueens::notation
