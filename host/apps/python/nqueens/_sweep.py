"""A grid of runs of the genetic algorithm, with statistics and plots."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._arguments import paths, takes_keywords, words
from ._command import run_command
from ._errors import InputError
from ._types import FileName, Several, Whole

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import Plot, Sweep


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


@takes_keywords("sweep")
def sweep(n: Several[Whole] | None = None, **options: Unpack[Sweep]) -> SweepResult:
    """Runs every combination of the settings several times, and compares them.

    `n` and the settings of `evolve` may each be a list. The defaults make 120 cells. Runs that are
    already in the folder are not repeated, so after a stop the same call continues.
    """
    sizes: dict[str, Any] = {} if n is None else {"N": words("n", n)}
    outcome = run_command("sweep", options, refusal=InputError, **sizes)
    return outcome.to(
        SweepResult,
        complete=not outcome.was_stopped,
        csv=Path(outcome.json["csv"]),
        pictures=[Path(name) for name in outcome.json.get("pictures", [])],
        table=outcome.text,
    )


@dataclass(frozen=True)
class PlotResult:
    """The gnuplot `scripts`, and the `pictures` that they made, which are none without gnuplot."""

    scripts: list[Path]
    pictures: list[Path]


@takes_keywords("plot")
def plot(csv: FileName, **options: Unpack[Plot]) -> PlotResult:
    """Draws a sweep's CSV, the log of a run of `evolve`, or a saved bench."""
    files = run_command("plot", options, CSV=paths("the CSV", csv)).json
    return PlotResult(**{key: [Path(name) for name in names] for key, names in files.items()})
