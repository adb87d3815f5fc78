"""Finding one solution, or every one."""

from collections.abc import Iterator
from dataclasses import dataclass

from . import _core
from ._arguments import DeviceNumbers, Duration, to_flags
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
    queens: int | None = None,
    method: str | None = None,
    seed: int | None = None,
    time_limit: Duration | None = None,
    backend: str | None = None,
    threads: int | None = None,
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
    queens: int | None = None,
    unique: bool = False,
    limit: int | None = None,
    time_limit: Duration | None = None,
    backend: str | None = None,
    threads: int | None = None,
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
    return _each_solution(_core.start_list(chosen._native, flags), chosen.rows)


def _each_solution(stream: _core.SolutionStream, rows: int) -> Iterator[Columns]:
    try:
        while (found := stream.take()) is not None:
            yield from found.reshape(-1, rows)
        if not stream.complete:
            raise TimeoutError("the time limit ran out before the last solution")
    finally:
        # A notebook keeps the traceback of Ctrl-C, which would keep the search running.
        del stream
