"""An exact N-Queens solver for NVIDIA GPUs and CPUs.

>>> import nqueens
>>> nqueens.count(8).total
92

A placement is an array of the column of each row's queen, from 0. Keywords are the flags of the
`nqueens` command, and one that is left as None has that flag's default. These are shared:

    backend     "auto", "cpu" or "cuda"
    threads     CPU threads; by default, all usable cores
    devices     the GPUs to use, such as [0, 2]; by default, all
    time_limit  seconds, or text such as "15m"
    quiet       show no progress or notes

Long calls release the GIL, and Ctrl-C stops them cleanly.
"""

from . import _core
from ._board import Board
from ._conflicts import conflicts
from ._count import CountResult, EstimateResult, Forecast, Interval, count, estimate
from ._draw import Picture, draw
from ._errors import Error, InputError, MachineError
from ._evolution import Evolution
from ._evolve import EvolveResult, Generation, evolve
from ._journals import (
    AuditResult,
    CheckpointStatus,
    MergeResult,
    StatusResult,
    audit,
    merge,
    status,
)
from ._machine import (
    BenchComparison,
    BenchResult,
    Devices,
    SelftestResult,
    bench,
    devices,
    selftest,
)
from ._sample import HeatmapResult, SampleResult, heatmap, sample
from ._solve import SolveResult, solutions, solve
from ._sweep import PlotResult, SweepResult, plot, sweep
from ._trace import TraceResult, trace
from ._verify import Attack, FileVerdict, Verdict, verify

__version__: str = _core.version

__all__ = [
    "Attack",
    "AuditResult",
    "BenchComparison",
    "BenchResult",
    "Board",
    "CheckpointStatus",
    "CountResult",
    "Devices",
    "Error",
    "EstimateResult",
    "Evolution",
    "EvolveResult",
    "FileVerdict",
    "Forecast",
    "Generation",
    "HeatmapResult",
    "InputError",
    "Interval",
    "MachineError",
    "MergeResult",
    "Picture",
    "PlotResult",
    "SampleResult",
    "SelftestResult",
    "SolveResult",
    "StatusResult",
    "SweepResult",
    "TraceResult",
    "Verdict",
    "audit",
    "bench",
    "conflicts",
    "count",
    "devices",
    "draw",
    "estimate",
    "evolve",
    "heatmap",
    "merge",
    "plot",
    "sample",
    "selftest",
    "solutions",
    "solve",
    "status",
    "sweep",
    "trace",
    "verify",
]
