#pragma once

#include <stdexcept>

namespace nqueens {

class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The request cannot be met on any machine as it stands. The message names what is allowed.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The machine failed us: no GPU, out of memory, a device fault.
class MachineError : public Error {
 public:
  using Error::Error;
};

}  // namespace nqueens
