// The git commit of this build. cmake/Revision.cmake writes the definition.
#pragma once

namespace nqueens {

[[nodiscard]] const char* source_revision();

}  // namespace nqueens
