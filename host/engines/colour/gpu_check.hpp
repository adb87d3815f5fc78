#pragma once

namespace nqueens::colour {

/// Counts a small board on the device, and a little of a middling and of the largest. Throws
/// `MachineError` if the CPU disagrees.
void check_against_cpu(int device);

}  // namespace nqueens::colour
