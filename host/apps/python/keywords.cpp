#include "host/apps/python/keywords.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/io/values.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::python {

void set_flags(const cli::Command& command, const Keywords& keywords) {
  for (const auto& [name, values] : keywords) {
    const auto option = std::ranges::find(command.options, name, &cli::Option::name);
    if (option == command.options.end()) throw Error(fmt::format("there is no flag {}", name));
    if (values.empty()) throw InputError(fmt::format("{} needs one or more values", name));
    if (auto* const* all = std::get_if<std::vector<std::string>*>(&option->target)) {
      (*all)->assign(values.begin(), values.end());
    } else if (values.size() > 1) {
      throw InputError(fmt::format("{} takes one value, not {}", name, values.size()));
    } else if (bool* const* is_set = std::get_if<bool*>(&option->target)) {
      **is_set = parse_switch(name, values.front().native());
    } else {
      *std::get<cli::RawValue*>(option->target) = values.front().native();
    }
  }
}

}  // namespace nqueens::python
