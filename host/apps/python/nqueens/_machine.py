"""This machine's CPU and GPUs, and their speeds."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any

from . import _core
from ._arguments import DeviceNumbers, Duration, FileName, Whole, to_flags
from ._job import run


@dataclass(frozen=True)
class Devices:
    """`gpus` has a row for each GPU, whose `problem` is None if it can be used."""

    cpu: dict[str, Any]
    gpus: list[dict[str, Any]]
    why_no_gpu: str | None


def devices(*, require_gpu: bool = False) -> Devices:
    """Describes the CPU, and starts each GPU and checks its answers against the CPU's.

    Args:
        require_gpu: Raise MachineError if there is no GPU, or one is refused.
    """
    return Devices(**run(lambda _: _core.devices(bool(require_gpu))))


@dataclass(frozen=True)
class BenchResult:
    """`measurements` are rows for `pandas.DataFrame`, and `print` shows them as a table."""

    complete: bool
    seconds: float
    devices: Devices
    build: dict[str, Any] = field(repr=False)
    measurements: list[dict[str, Any]] = field(repr=False)
    table: str = field(repr=False)

    def __str__(self) -> str:
        return self.table


def bench(
    *,
    quick: bool = False,
    out: FileName | None = None,
    time_limit: Duration | None = None,
    backend: str | None = None,
    threads: Whole | None = None,
    devices: DeviceNumbers | None = None,
    quiet: bool = False,
) -> BenchResult:
    """Times the same work on one CPU thread, on all of them, and on the GPUs.

    Args:
        quick: Take under 30 seconds, instead of under five minutes.
        out: Also save the table, JSON, a CSV and plots in this folder.
        backend: "cpu" leaves the GPUs out, and "cuda" fails if there is none.
    """
    flags = to_flags(locals())
    text, table = run(lambda job: _core.bench(job, flags), "jobs", quiet=quiet)
    fields = json.loads(text)
    return BenchResult(
        complete=fields["complete"],
        seconds=fields["seconds"],
        devices=Devices(fields["cpu"], fields["gpus"], fields["why_no_gpu"]),
        build=fields["build"],
        measurements=fields["measurements"],
        table=table,
    )
