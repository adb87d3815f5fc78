// Keeps a job that is made of many counts from repeating their notes.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <utility>

#include "nqueens/run.hpp"

namespace nqueens {

[[nodiscard]] inline Control with_each_note_once(Control control) {
  if (!control.on_note) return control;
  control.on_note = [show = std::move(control.on_note),
                     shown = std::make_shared<std::set<std::string>>()](std::string_view note) {
    if (shown->emplace(note).second) show(note);
  };
  return control;
}

}  // namespace nqueens
