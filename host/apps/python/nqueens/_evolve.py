"""One run of the genetic algorithm."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, get_type_hints

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import integer_array, paths, takes_keywords, to_flags, words
from ._board import Board, BoardLike, to_board, wrap
from ._draw import notebook_svg
from ._errors import InputError
from ._job import run
from ._placement import Columns
from ._types import FileName

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from . import _keywords

Start: TypeAlias = FileName | ArrayLike


class Generation(NamedTuple):
    """A row of a run's log. `HistoryRow` in bind_genetic.cpp has the same layout."""

    generation: int
    best_fitness: float
    mean_fitness: float
    worst_fitness: float
    diversity: float
    best_conflicts: int
    worst_conflicts: int
    entropy: float
    distinct_boards: int


HISTORY = np.dtype(
    [
        (name, np.int64 if kind is int else np.float64)
        for name, kind in get_type_hints(Generation).items()
    ]
)


@dataclass(frozen=True, eq=False)
class EvolveResult:
    """`best` is the best board of any generation, and `history` has a row for each generation.

    `stopped` means that the time ran out, or the callback asked. If that was during the random
    start, `best` is empty and the scores are None. `impossible` means that `board` is proved to
    have no solution. `solutions` has a row for each one that `solutions=K` collected. A run resumed
    from a checkpoint has only its new generations in `history`.
    """

    solved: bool
    stopped: bool
    generation: int
    best: Columns
    best_conflicts: int | None
    best_fitness: float | None
    mean_fitness: float | None
    evaluations: int
    seed: int
    backend: str
    seconds: float
    history: NDArray[np.void] = field(repr=False)
    trials: int = 0
    impossible: bool = False
    solutions: Columns = field(default_factory=lambda: np.empty((0, 0), np.int32), repr=False)
    board: Board | None = field(default=None, repr=False)

    def _repr_svg_(self) -> str | None:
        return notebook_svg(self.best, self.board)


class Problem(NamedTuple):
    """The first arguments of a native call."""

    flags: dict[str, list[str]]
    board: _core.Board | None
    start: NDArray[np.uint32] | None


def to_problem(
    flags: dict[str, list[str]], n: BoardLike | None, board: BoardLike | None, start: Start | None
) -> Problem:
    if isinstance(n, Board | str | os.PathLike | tuple) and board is None:
        n, board = None, n
    if n is not None:
        flags["N"] = words("n", n)
    given = None if board is None else to_board(board, quiet=True)._native
    if isinstance(start, str | os.PathLike):
        return Problem(flags | {"--start": paths("start", start)}, given, None)
    if start is None:
        return Problem(flags, given, None)
    boards = np.atleast_2d(integer_array("the start", start))
    side = boards.shape[-1]
    if boards.ndim > 2 or np.any((boards < 0) | (boards >= side)):
        raise InputError(f"the start needs a row for each board, with columns from 0 to {side - 1}")
    if boards.size and given is None:
        given = Board(side)._native
    elif boards.size and given and given.rows != side:
        raise InputError(f"the start has boards of N={side}, not N={given.rows}")
    return Problem(flags, given, boards.astype(np.uint32).ravel())


def with_arrays(fields: dict[str, Any]) -> dict[str, Any]:
    board = wrap(fields["board"])
    return fields | {"board": board, "solutions": fields["solutions"].reshape(-1, board.rows)}


@takes_keywords("evolve")
def evolve(
    n: BoardLike | None = None,
    *,
    board: BoardLike | None = None,
    start: Start | None = None,
    on_generation: Callable[[Generation], object] | None = None,
    history: bool = True,
    **options: Unpack[_keywords.Evolve],
) -> EvolveResult:
    """Runs the genetic algorithm until it finds a solution, or reaches a limit.

    A seed gives the same run on any machine and back end, and on the command line.

    Args:
        n: The number of queens, up to a million and by default 8. It may also be the `board`.
        board: A square one, with fixed queens and blocked squares.
        start: Boards for generation 0, as an array or a file.
        on_generation: It is called with each `Generation`, on another thread. If it returns True
            the run stops. If it raises, so does this, once any checkpoint is saved.
        history: False leaves the history empty, which saves measuring each generation.
    """
    problem = to_problem(to_flags("evolve", options), n, board, start)
    raised: list[BaseException] = []

    def work(job: _core.Job) -> tuple[dict[str, Any], NDArray[np.uint8], str]:
        def report(row: bytes) -> None:
            try:
                generation = Generation(*np.frombuffer(row, HISTORY).item())
                answer = on_generation and on_generation(generation)
            except BaseException as error:
                raised.append(error)
                answer = True
            if answer is True or answer is np.True_:
                job.stop()

        return _core.evolve(job, *problem, bool(history), report if on_generation else None)

    fields, rows, unsaved = run(work, options.get("quiet"))
    if raised:
        raise raised[0]
    if unsaved:
        # Raising would lose the result.
        warnings.warn(unsaved, RuntimeWarning, stacklevel=2)
    return EvolveResult(**with_arrays(fields), history=rows.view(HISTORY))
