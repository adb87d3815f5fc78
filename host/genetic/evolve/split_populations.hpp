// One batch of demes spread over several devices, which work side by side.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "nqueens/detail/genetic/populations.hpp"

namespace nqueens::genetic {

using MakePart = std::function<std::unique_ptr<detail::Populations>(
    std::size_t part, const std::vector<detail::Rules>& share)>;

/// Gives each of at most `parts` a nearly equal run of the demes.
[[nodiscard]] std::unique_ptr<detail::Populations> split_populations(
    const detail::Layout& layout, const std::vector<detail::Rules>& rules, std::size_t parts,
    const MakePart& make_part);

}  // namespace nqueens::genetic
