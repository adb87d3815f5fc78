"""Scoring populations, for other people's algorithms."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import DeviceNumbers, Whole, integer_array, to_flags
from ._errors import InputError
from ._job import run

# The CPU scores this many queens in a few milliseconds, which needs no thread to watch it.
_MAX_UNWATCHED_QUEENS = 1 << 20


def conflicts(
    population: ArrayLike,
    *,
    backend: str | None = None,
    threads: Whole | None = None,
    devices: DeviceNumbers | None = None,
    quiet: bool = False,
) -> NDArray[np.int64]:
    """Counts each board's pairs of queens that share a column or a diagonal. A solution has 0.

    Args:
        population: A row for each board: the column of each queen, from 0 to N - 1. Boards need
            not be permutations. An array of any integer type and memory order is read in place.
            With other than two dimensions, the last is the board and the result has the rest.
        backend: "cuda" uses the all-pairs kernel. The default is the CPU, which scores a board in
            about the time that sending it to a GPU would take.
    """
    flags = to_flags(locals(), but=["population"])
    array = integer_array("the population", population)
    if array.ndim == 0 or array.shape[-1] == 0:
        raise InputError(f"the population must have a queen or more, not the shape {array.shape}")
    boards = array.reshape(-1, array.shape[-1])
    if boards.size <= _MAX_UNWATCHED_QUEENS and backend in (None, "cpu") and devices is None:
        scores = _core.conflicts(None, boards, flags)
    else:
        scores = run(lambda job: _core.conflicts(job, boards, flags), "boards", quiet=quiet)
    return scores.reshape(array.shape[:-1])[()]
