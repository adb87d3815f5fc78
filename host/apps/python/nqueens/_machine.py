"""This machine's CPU and GPUs: what they are, whether they are right, and their speeds."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, overload

from ._arguments import takes_keywords
from ._command import Report, run_command
from ._types import FileName

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import Bench, Selftest
    from ._keywords import Devices as DevicesKeywords


@dataclass(frozen=True)
class Devices:
    """`gpus` has a row for each GPU, whose `problem` is None if it can be used."""

    cpu: dict[str, Any]
    gpus: list[dict[str, Any]]
    why_no_gpu: str | None
    driver: str | None


@takes_keywords("devices")
def devices(**options: Unpack[DevicesKeywords]) -> Devices:
    """Describes the CPU, and starts each GPU and checks its answers against the CPU's."""
    return run_command("devices", options).to(Devices)


@dataclass(frozen=True)
class SelftestResult(Report):
    """True if it `passed`. Each check has a `place`, a `name`, and a `failure` or None."""

    passed: bool
    complete: bool
    why_no_gpu: str | None
    seconds: float
    checks: list[dict[str, str | None]] = field(repr=False)

    def __bool__(self) -> bool:
        return self.passed


@takes_keywords("selftest")
def selftest(**options: Unpack[Selftest]) -> SelftestResult:
    """Checks known answers on every engine, on the CPU and on each GPU, in seconds."""
    return run_command("selftest", options).to(SelftestResult)


@dataclass(frozen=True)
class BenchResult:
    """`measurements` are rows for `pandas.DataFrame`, and `print` shows them as a table."""

    complete: bool
    seconds: float
    devices: Devices
    date: str
    host: str
    os: str
    memory_bytes: int
    commit: str
    build: dict[str, Any] = field(repr=False)
    measurements: list[dict[str, Any]] = field(repr=False)
    table: str = field(repr=False)

    def __str__(self) -> str:
        return self.table


@dataclass(frozen=True)
class BenchComparison(Report):
    """`rows` has each job that `benches[b]` shares with the first, and its `speed_up` over that."""

    mean_speed_up: float
    benches: list[dict[str, Any]] = field(repr=False)
    rows: list[dict[str, Any]] = field(repr=False)


@overload
def bench(  # type: ignore[overload-overlap]
    *, compare: Iterable[FileName], out: FileName | None = None, quiet: bool = False
) -> BenchComparison: ...
@overload
def bench(**options: Unpack[Bench]) -> BenchResult: ...
@takes_keywords("bench")
def bench(**options: Unpack[Bench]) -> BenchResult | BenchComparison:
    """Times the same work on one CPU thread, on all of them, and on the GPUs.

    `backend="cpu"` leaves the GPUs out, and "cuda" fails if there is none. With `compare`, it times
    nothing, and sets saved benches side by side.
    """
    outcome = run_command("bench", options)
    if options.get("compare") is not None:
        return outcome.to(BenchComparison)
    return outcome.to(BenchResult, devices=outcome.to(Devices), table=outcome.text)
