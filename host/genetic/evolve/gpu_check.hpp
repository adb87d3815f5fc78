#pragma once

namespace nqueens::genetic {

/// Evolves a few small demes there and on the CPU. Throws `MachineError` if they differ.
void check_against_cpu(int device);

}  // namespace nqueens::genetic
