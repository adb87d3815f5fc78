"""Random solutions, and how many solutions use each square."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import takes_keywords, to_flags
from ._board import Board, BoardLike, to_board, wrap
from ._errors import flags_as_keywords
from ._job import run
from ._placement import Columns

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import Heatmap, Sample


@dataclass(frozen=True, eq=False)
class SampleResult:
    """`solutions` has a row for each. If it has none, `complete` means a proof that there is none.

    An `exact` sample is independent and uniform. Any other is resampled from weighted solutions of
    this `effective_size`.
    """

    solutions: Columns
    complete: bool
    exact: bool
    effective_size: float | None
    board: Board
    seed: int
    seconds: float


@takes_keywords("sample")
def sample(board: BoardLike, **options: Unpack[Sample]) -> SampleResult:
    """Draws solutions at random, on the CPU: exactly uniformly up to N=20, and nearly so to 10,000.

    `board` is as for `solve`. A row with no queen has the column -1.
    """
    flags = to_flags("sample", options)
    native = to_board(board, options.get("quiet"))._native
    fields = run(lambda job: _core.sample(job, flags, native), options.get("quiet"))
    solutions = fields.pop("solutions").reshape(-1, native.rows)
    return SampleResult(solutions, board=wrap(fields.pop("board")), **fields)


@dataclass(frozen=True, eq=False)
class HeatmapResult:
    """`shares` is the share of the solutions that use each square, and `svg` is its picture.

    An `exact` map has `counts`, out of the `total`. Any other has the shares' standard `errors`.
    """

    shares: NDArray[np.float64]
    exact: bool
    counts: NDArray[np.int64] | None
    total: int | None
    errors: NDArray[np.float64] | None
    seconds: float
    svg: str = field(repr=False)

    @property
    def squares(self) -> NDArray[np.int64] | NDArray[np.float64]:
        """As in the command's JSON: the counts if it is exact, and otherwise the shares."""
        return self.shares if self.counts is None else self.counts

    def _repr_svg_(self) -> str:
        return self.svg


@takes_keywords("heatmap")
def heatmap(board: BoardLike, **options: Unpack[Heatmap]) -> HeatmapResult:
    """Finds how many solutions use each square: exactly if that is quick, or else by an estimate.

    `board` is as for `solve`, up to 1,000 a side.

    Raises:
        TimeoutError: Too little was found in the time limit.
    """
    flags = to_flags("heatmap", options)
    native = to_board(board, options.get("quiet"))._native
    fields = run(lambda job: _core.heatmap(job, flags, native), options.get("quiet"))
    if isinstance(fields, str):
        raise TimeoutError(flags_as_keywords(fields))
    for name in "shares", "counts", "errors":
        if fields[name] is not None:
            fields[name] = fields[name].reshape(native.rows, native.columns)
    return HeatmapResult(**fields)
