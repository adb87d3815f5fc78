// Owns an object that has threads. A forked process inherits the object but not its threads, so
// there it must be neither used nor destroyed.
#pragma once

#include <unistd.h>

#include <memory>
#include <stdexcept>
#include <utility>

namespace nqueens::python {

template <class Value>
class ProcessLocal {
 public:
  template <class... Arguments>
  explicit ProcessLocal(Arguments&&... arguments)
      : value_(new Value(std::forward<Arguments>(arguments)...), DeleteIfOurs{getpid()}) {}

  Value* operator->() const {
    if (value_.get_deleter().owner != getpid())
      throw std::runtime_error("this object was made before a fork; make another in this process");
    return value_.get();
  }

 private:
  struct DeleteIfOurs {
    pid_t owner;

    void operator()(Value* value) const {
      if (owner == getpid()) delete value;
    }
  };

  std::unique_ptr<Value, DeleteIfOurs> value_;
};

}  // namespace nqueens::python
