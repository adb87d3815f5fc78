"""A grid of runs of the genetic algorithm, with statistics."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from . import _core
from ._arguments import DeviceNumbers, Duration, FileName, Whole, to_flags
from ._job import run

_Value = TypeVar("_Value")
Axis: TypeAlias = _Value | Iterable[_Value]


@dataclass(frozen=True)
class SweepResult:
    """`cells` and `comparisons` are rows for `pandas.DataFrame`, and `print` shows the best cells.

    `cells` has each cell's settings and statistics, best first for each N. `comparisons` has a rank
    test and an effect size for each pair of cells; its `first` and `second` index `cells`. The file
    `csv` has a row for each run. `pictures` is empty without gnuplot.
    """

    complete: bool
    runs_done: int
    runs_resumed: int
    runs_total: int
    csv: Path
    backend: str
    seconds: float
    overall: dict[str, float] = field(repr=False)
    cells: list[dict[str, Any]] = field(repr=False)
    comparisons: list[dict[str, float]] = field(repr=False)
    pictures: list[Path] = field(repr=False)
    table: str = field(repr=False)

    def __str__(self) -> str:
        return self.table or repr(self)


def sweep(
    n: Axis[Whole] | None = None,
    *,
    population: Axis[Whole] | None = None,
    offspring: Axis[Whole] | None = None,
    selection: Axis[str] | None = None,
    tournament: Axis[Whole] | None = None,
    crossover: Axis[str] | None = None,
    crossover_probability: Axis[float] | None = None,
    cuts: Axis[Whole] | None = None,
    mutation: Axis[str] | None = None,
    mutation_probability: Axis[float] | None = None,
    elitism: Axis[bool] | None = None,
    elites: Axis[Whole] | None = None,
    local_search: Axis[Whole] | None = None,
    islands: Axis[Whole] | None = None,
    generations: Whole | None = None,
    replicates: Whole | None = None,
    seed: Whole | None = None,
    fitness: str | None = None,
    out: FileName | None = None,
    log: bool | None = None,
    plots: bool = True,
    config: FileName | None = None,
    time_limit: Duration | None = None,
    backend: str | None = None,
    threads: Whole | None = None,
    devices: DeviceNumbers | None = None,
    quiet: bool = False,
) -> SweepResult:
    """Runs every combination of the settings several times, and compares them.

    The settings are those of `evolve`, and each from `n` to `islands` may be a list. These
    vary unless you set them, which makes 120 cells:

        crossover              cutfill, pmx, and multi with 1, 2 and 3 cuts
        crossover_probability  0.5, 1
        mutation               swap, bitwise
        mutation_probability   0.2, 0.5, 1
        elitism                True, False

    Args:
        replicates: Runs of each cell. Default: 10.
        seed: From which each run's own is made. Default: 42.
        out: The folder for the CSV files and plots. Default: "sweep". Runs that are already there
            are not repeated, so after a stop the same call continues.
        log: Also record each run's progress, for the convergence plot.
        plots: Draw the figures, with gnuplot.
    """
    flags = to_flags(locals(), but=["plots"]) | {"--no-plots": [str(not plots)]}
    fields = run(lambda job: _core.sweep(job, flags), "runs", quiet=quiet)
    fields["csv"] = Path(fields["csv"])
    fields["pictures"] = [Path(name) for name in fields["pictures"]]
    return SweepResult(**fields)
