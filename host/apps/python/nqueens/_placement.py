"""Reads the placements that callers give as lists or arrays."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import integer_array
from ._board import Board, BoardLike, to_board
from ._errors import InputError
from ._types import Whole

Columns: TypeAlias = NDArray[np.int32]
PlacementLike: TypeAlias = ArrayLike | Sequence[int | None]

NO_QUEEN = -1


def on_board(
    placements: PlacementLike,
    board: BoardLike | None,
    queens: Whole | None,
    base: int,
    rules: str | None = None,
) -> tuple[Columns, Board]:
    """The columns from 0, and their board. The last axis of `placements` is the board's rows."""
    columns = integer_array("a placement", _without_none(placements))
    if columns.ndim == 0 or columns.size == 0:
        raise InputError(f"a placement must have a column for each row, not be {placements!r}")
    rows = columns.shape[-1]
    board = to_board(rows if board is None else board, quiet=True)
    if queens is not None or rules is not None:
        queens = board.queens if queens is None else queens
        board = Board(
            board.rows, board.columns, queens, board.fixed, board.blocked, rules or board.rules
        )
    if rows != board.rows:
        raise InputError(f"the placement has {rows} rows, and the board {board.rows}")
    has_queen = columns != NO_QUEEN
    last = board.columns - 1 + base
    if (off := columns[has_queen & ((columns < base) | (columns > last))]).size:
        hint = "; to count from 1, give one_based=True" if base == 0 and off[0] == last + 1 else ""
        raise InputError(f"columns are from {base} to {last}, not {off[0]}{hint}")
    return np.ascontiguousarray(columns.astype(np.int32) - (has_queen if base else 0)), board


def _without_none(values: Any) -> Any:
    if not isinstance(values, list | tuple):
        return values
    return [NO_QUEEN if value is None else _without_none(value) for value in values]
