// Lets other Python threads run during a call into the library.
#pragma once

#include <nanobind/nanobind.h>
#include <unistd.h>

namespace nqueens::python {

class ReleasedGil {
 public:
  ReleasedGil() = default;
  ReleasedGil(const ReleasedGil&) = delete;
  ReleasedGil& operator=(const ReleasedGil&) = delete;

  ~ReleasedGil() {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      // Before 3.14, a Python that is exiting ends a daemon thread here by unwinding its stack,
      // which would abort the process. So the thread waits for the exit instead.
      while (true) pause();
    }
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

/// `work` must not touch any Python object.
template <class Work>
auto without_gil(const Work& work) {
  const ReleasedGil released;
  return work();
}

}  // namespace nqueens::python
