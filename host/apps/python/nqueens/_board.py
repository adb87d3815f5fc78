"""The board to solve."""

import os
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np

from . import _core
from ._arguments import file_name, whole_number
from ._errors import InputError
from ._job import run
from ._types import FileName, Whole

Square: TypeAlias = tuple[int, int]

# Larger boards do not draw themselves, because their queens would be specks.
MAX_DRAWN_SIDE = 200


class Board:
    """A board of any shape, with fixed queens and blocked squares as (row, column), from 0.

    `columns` is by default `rows`. `queens` includes the fixed ones, and is by default the shorter
    side. `rules` may also be "toroidal", "superqueen", "semiqueen" or "toroidal-semiqueen".
    Wherever a Board is taken, so are 8, (6, 10), "6x10" and the name of a board file.
    """

    __slots__ = ("__weakref__", "_native")

    def __init__(
        self,
        rows: Whole,
        columns: Whole | None = None,
        queens: Whole | None = None,
        fixed: Iterable[Square] = (),
        blocked: Iterable[Square] = (),
        rules: str = "queen",
    ) -> None:
        self._native = _core.make_board(
            whole_number("the board's side", rows),
            whole_number("the board's side", rows if columns is None else columns),
            None if queens is None else whole_number("queens", queens),
            _squares("fixed", fixed),
            _squares("blocked", blocked),
            str(rules),
        )

    @staticmethod
    def read(file: FileName, *, quiet: bool = False) -> "Board":
        """Reads Essence', PyCSP3 JSON, ASP facts, MiniZinc data or a grid."""
        name = file_name("the board", file)
        return wrap(run(lambda job: _core.read_board(job, name), quiet))

    @property
    def rows(self) -> int:
        return self._native.rows

    @property
    def columns(self) -> int:
        return self._native.columns

    @property
    def queens(self) -> int:
        return self._native.queens

    @property
    def fixed(self) -> list[Square]:
        return self._native.fixed

    @property
    def blocked(self) -> list[Square]:
        return self._native.blocked

    @property
    def rules(self) -> str:
        return self._native.rules

    def __reduce__(self) -> tuple[object, ...]:
        return _from_text, (self._native.text,)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._native.text == other._native.text

    def __hash__(self) -> int:
        return hash(self._native.text)

    def __repr__(self) -> str:
        text = f"Board({self.rows}, {self.columns}, queens={self.queens}"
        for name, squares in ("fixed", self.fixed), ("blocked", self.blocked):
            text += f", {name}={squares}" if squares else ""
        return text + (")" if self.rules == "queen" else f", rules={self.rules!r})")

    def _repr_svg_(self) -> str | None:
        if max(self.rows, self.columns) > MAX_DRAWN_SIDE:
            return None
        columns = np.full(self.rows, -1, np.int32)
        for row, column in self.fixed:
            columns[row] = column
        return _core.to_svg(self._native, [columns], 0)


BoardLike: TypeAlias = Board | Whole | tuple[int, int] | list[int] | FileName


def to_board(board: BoardLike, quiet: object) -> Board:
    if isinstance(board, str | os.PathLike):
        return Board.read(board, quiet=bool(quiet))
    if isinstance(board, tuple | list):
        if len(board) != 2:
            raise InputError(f"a board's size is (rows, columns), not {len(board)} numbers")
        return Board(board[0], board[1])
    return board if isinstance(board, Board) else Board(board)


def wrap(native: _core.Board) -> Board:
    board = Board.__new__(Board)
    board._native = native
    return board


def _from_text(text: str) -> Board:
    return wrap(_core.board_from_text(text))


def _squares(name: str, squares: Iterable[Square]) -> list[Square]:
    try:
        pairs = [(row, column) for row, column in squares]
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be (row, column) pairs, not {squares!r}") from error
    return [
        (whole_number(f"a {name} row", row), whole_number(f"a {name} column", column))
        for row, column in pairs
    ]
