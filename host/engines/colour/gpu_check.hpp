// A quick test that a GPU runs the colour kernel correctly.
#pragma once

namespace nqueens::colour {

/// Counts a few triples of N=12, 25 and 32 on the device. Throws `MachineError` if the CPU
/// disagrees.
void check_against_cpu(int device);

}  // namespace nqueens::colour
