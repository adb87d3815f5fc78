// The self-check that a GPU must pass before its join counts are trusted.
#pragma once

namespace nqueens::join {

/// Counts some small joins on the device, with keys of every width. Throws `MachineError` if the
/// CPU disagrees.
void check_against_cpu(int device);

}  // namespace nqueens::join
