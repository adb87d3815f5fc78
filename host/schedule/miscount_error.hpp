// Thrown by a self-check that ran to its end and got the wrong answer.
#pragma once

#include "nqueens/errors.hpp"

namespace nqueens {

class MiscountError : public MachineError {
 public:
  using MachineError::MachineError;
};

}  // namespace nqueens
