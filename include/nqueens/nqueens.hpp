// The whole public API. Options go in and a result comes out; errors are exceptions, and nothing
// is printed.
#pragma once

#include "nqueens/bench.hpp"
#include "nqueens/board.hpp"
#include "nqueens/conflicts.hpp"
#include "nqueens/count.hpp"
#include "nqueens/draw.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/estimate.hpp"
#include "nqueens/evolution.hpp"
#include "nqueens/evolve.hpp"
#include "nqueens/journal.hpp"
#include "nqueens/machine.hpp"
#include "nqueens/run.hpp"
#include "nqueens/sample.hpp"
#include "nqueens/selftest.hpp"
#include "nqueens/solve.hpp"
#include "nqueens/sweep.hpp"
#include "nqueens/trace.hpp"
#include "nqueens/uint128.hpp"
#include "nqueens/verify.hpp"
