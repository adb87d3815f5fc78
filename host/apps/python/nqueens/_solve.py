"""Finding one solution, or every one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from . import _core
from ._arguments import DeviceNumbers, Duration, Whole, to_flags
from ._board import Board, BoardLike, to_board
from ._draw import notebook_svg
from ._job import run
from ._placement import Columns


@dataclass(frozen=True, eq=False)
class SolveResult:
    """`columns` is None unless `solved`. Then `complete` means a proof that there is no solution.

    A row with no queen has the column -1.
    """

    solved: bool
    complete: bool
    columns: Columns | None
    board: Board
    method: str
    seed: int | None
    seconds: float

    def _repr_svg_(self) -> str | None:
        return notebook_svg(self.columns, self.board)


def solve(
    board: BoardLike,
    *,
    queens: Whole | None = None,
    method: str | None = None,
    seed: Whole | None = None,
    time_limit: Duration | None = None,
    backend: str | None = None,
    threads: Whole | None = None,
    devices: DeviceNumbers | None = None,
    quiet: bool = False,
) -> SolveResult:
    """Finds one solution, on the CPU, for up to a billion queens.

    Args:
        board: N, (rows, columns), a `Board`, or a board file.
        queens: How many to place. By default, the shorter side.
        method: "backtrack" gives the first solution, "local" a random one, and "construct" a
            formula's. By default, whichever suits the board.
        seed: Chooses the random solution, and implies "local".
    """
    flags = to_flags(locals(), but=["board", "queens"])
    chosen = to_board(board, queens, quiet=quiet)
    fields = run(lambda job: _core.solve(job, chosen._native, flags), "rows", quiet=quiet)
    return SolveResult(board=chosen, **fields)


def solutions(
    board: BoardLike,
    *,
    queens: Whole | None = None,
    unique: bool = False,
    limit: Whole | None = None,
    time_limit: Duration | None = None,
    backend: str | None = None,
    threads: Whole | None = None,
    devices: DeviceNumbers | None = None,
    quiet: bool = False,
) -> Iterator[Columns]:
    """Yields every solution in lexicographic order. The search keeps only a little ahead.

    Args:
        board: N, (rows, columns), a `Board`, or a board file.
        queens: How many to place. A row with no queen has the column -1.
        unique: Only the first of each class under the board's symmetries.
        limit: Only the first so many.
        time_limit: If it runs out before the last solution, the iterator raises TimeoutError.
    """
    flags = to_flags(locals(), but=["board", "queens"])
    chosen = to_board(board, queens, quiet=quiet)
    return SolutionIterator(_core.start_list(chosen._native, flags), chosen.rows)


class SolutionIterator:
    """Unlike a generator, it does not claim to be finished after an exception has cut it short."""

    def __init__(self, stream: _core.SolutionStream, rows: int) -> None:
        self._stream: _core.SolutionStream | None = stream
        self._rows = rows
        self._found: Iterator[Columns] = iter(())

    def __iter__(self) -> SolutionIterator:
        return self

    def __next__(self) -> Columns:
        if self._stream is None:
            raise RuntimeError("this list was cut short; call solutions() again")
        try:
            while (solution := next(self._found, None)) is None:
                if (batch := self._stream.take()) is None:
                    break
                self._found = iter(batch.reshape(-1, self._rows))
            else:
                return solution
            if not self._stream.complete:
                raise TimeoutError("the time limit ran out before the last solution")
        except BaseException:
            self._stream = None  # This ends the search.
            raise
        raise StopIteration
