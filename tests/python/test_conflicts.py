import tracemalloc

import numpy as np
import pandas as pd
import pytest

import nqueens
from helpers import attacking_pairs, random_boards

INTEGER_TYPES = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i4", np.longlong]


def in_every_memory_order(boards):
    yield boards
    yield np.asfortranarray(boards)
    yield boards[::-1, ::-1].copy()[::-1, ::-1]
    yield np.repeat(np.repeat(boards, 2, axis=0), 3, axis=1)[::2, ::3]
    unaligned = np.zeros(boards.shape, [("pad", "u1"), ("column", boards.dtype)])
    unaligned["column"] = boards
    yield unaligned["column"]
    yield np.frombuffer(boards.tobytes(), boards.dtype).reshape(boards.shape)  # Read-only.


@pytest.mark.parametrize("dtype", INTEGER_TYPES)
@pytest.mark.parametrize("n", [1, 7, 32, 65, 128])
def test_any_integer_type_and_memory_order(dtype, n):
    boards = random_boards(600, n)
    expected = attacking_pairs(boards)
    for array in in_every_memory_order(boards.astype(dtype)):
        assert np.array_equal(nqueens.conflicts(array), expected)


def test_any_shape_or_container():
    boards = random_boards(24, 5)
    expected = attacking_pairs(boards)
    assert np.array_equal(nqueens.conflicts(boards.reshape(4, 6, 5)), expected.reshape(4, 6))
    assert np.array_equal(nqueens.conflicts(boards.tolist()), expected)
    assert np.array_equal(nqueens.conflicts(pd.DataFrame(boards)), expected)
    assert list(nqueens.conflicts(np.broadcast_to(boards[0], (3, 5)))) == [expected[0]] * 3
    assert nqueens.conflicts(boards[:0]).shape == (0,)
    assert -nqueens.conflicts([0, 0, 0]) == -3


def test_a_large_array_is_not_copied():
    few = random_boards(1000, 32)
    boards = np.asfortranarray(np.tile(few, (200, 1)))
    tracemalloc.start()
    scores = nqueens.conflicts(boards, threads=3)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert np.array_equal(scores, np.tile(attacking_pairs(few), 200))
    assert peak < boards.size / 10
