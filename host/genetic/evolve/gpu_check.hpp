// The self-test that a GPU must pass before it runs the genetic algorithm.
#pragma once

namespace nqueens::genetic {

/// Evolves a few small populations on `device` and on the CPU. Throws `MachineError` if they
/// differ.
void check_against_cpu(int device);

}  // namespace nqueens::genetic
