"""Counting solutions, and estimating a count."""

from __future__ import annotations

from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from ._arguments import takes_keywords, words
from ._board import BoardLike, to_board
from ._command import run_command
from ._executor import Courier
from ._types import Duration

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import Count, Estimate


@dataclass(frozen=True)
class CountResult:
    """`total` is None unless the count is `complete`. If there is a `shard`, it is that part's.

    `found` is the solutions in the units done so far. `unique` is None unless it was asked for.
    `numbering` is the version of the engine's unit numbers.
    """

    total: int | None
    unique: int | None
    complete: bool
    shard: str | None
    found: int
    engine: str
    backend: str
    seconds: float
    units_done: int
    units_total: int
    numbering: int


@takes_keywords("count")
def count(
    board: BoardLike,
    *,
    executor: Executor | None = None,
    piece_time: Duration = "3m",
    **options: Unpack[Count],
) -> CountResult:
    """Counts the solutions of a board, exactly.

    `board` is N, (rows, columns), a `Board`, or a board file. When the time limit runs out, the
    result is not `complete`; with a journal, the same call then resumes.

    With an `executor`, its workers count pieces that take up to `piece_time`. `backend`, `devices`
    and `threads` (by default, 1) are then those of each piece.
    """
    native = to_board(board, options.get("quiet"))._native
    if executor is None:
        outcome = run_command("count", options, native, None)
    else:
        with closing(Courier(executor, " ".join(words("piece_time", piece_time)))) as courier:
            outcome = run_command("count", options, native, courier.pool, wait=courier.carry)
    return outcome.to(CountResult, **outcome.totals())


class Interval(NamedTuple):
    """An estimate, with the limits of its 95% confidence interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Forecast:
    """What a count on several devices would need. What is unknown is None."""

    workers: int
    seconds: Interval
    memory_bytes: int | None
    gpu_memory_bytes: int | None
    journal_bytes: int


@dataclass(frozen=True)
class EstimateResult:
    """The total, its natural logarithm, and the time that counting would take.

    With `count_only`, `seconds` and `engine` are None. Above N=32, so is `count`. `populations` is
    0 if the total is from the engine's own units. `forecast` needs `workers`.
    """

    seconds: Interval | None
    count: Interval | None
    engine: str | None
    backend: str
    units_sampled: int
    forecast: Forecast | None
    log_count: Interval
    populations: int
    seed: int


def interval(json: dict[str, Any], key: str) -> Interval | None:
    if json[key] is None:
        return None
    return Interval(*(float(json[key + part]) for part in ("", "_low", "_high")))


@takes_keywords("estimate")
def estimate(board: BoardLike, **options: Unpack[Estimate]) -> EstimateResult:
    """Estimates the solutions, up to N=10,000, and the time that `count` would take here.

    Raises:
        TimeoutError: Too little was counted in the time limit.
    """
    outcome = run_command("estimate", options, to_board(board, options.get("quiet"))._native)
    json = outcome.json
    forecast = None
    if "workers" in json:
        forecast = outcome.to(Forecast, seconds=interval(json, "workers_seconds"))
    intervals = {key: interval(json, key) for key in ("seconds", "count", "log_count")}
    return outcome.to(EstimateResult, forecast=forecast, **intervals)
