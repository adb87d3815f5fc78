// Lists prefixes, fast enough for a thread or two to keep a GPU busy.
#pragma once

#include "host/engines/colour/units.hpp"
#include "nqueens/detail/colour/triples.hpp"

namespace nqueens::colour {

/// Appends to the batch's prefixes every placement of the colour's queens on exactly these `rows`
/// and `columns`, which must be equal in number. The caller adds the returned list to
/// `batch.lists`.
[[nodiscard]] detail::PrefixList list_prefixes(const Units& units, detail::Colour colour,
                                               LineSet rows, LineSet columns,
                                               detail::TripleBatch& batch);

}  // namespace nqueens::colour
