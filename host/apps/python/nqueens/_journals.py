"""Adding up, watching and checking a count's journals."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ._arguments import paths, takes_keywords
from ._command import Report, run_command
from ._count import Interval
from ._types import FileName, Several

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import Audit, Merge, Status


@dataclass(frozen=True)
class MergeResult:
    """`total` is None unless the journals are `complete`. `missing` names the shards that are not.

    `found` is the solutions in the units done. `units_unchecked` of those await a check.
    `estimate` is as in the JSON, if it was asked for.
    """

    total: int | None
    unique: int | None
    complete: bool
    found: int
    missing: list[str]
    rows: int
    columns: int
    queens: int
    engine: str
    numbering: int
    units_done: int
    units_total: int
    units_unchecked: int
    estimate: dict[str, Any] | None


@takes_keywords("merge")
def merge(journals: Several[FileName], **options: Unpack[Merge]) -> MergeResult:
    """Adds up the journals of a count's shards.

    Raises:
        MachineError: The journals disagree, or their total is impossible.
    """
    outcome = run_command("merge", options, JOURNAL=paths("a journal", journals))
    return outcome.to(MergeResult, **outcome.totals())


@dataclass(frozen=True)
class StatusResult(Report, MergeResult):
    """A `MergeResult`, with the `projected` total. `workers` and `shards` are rows of the JSON.

    What is unknown is None. Before any journal has begun, that is nearly everything.
    """

    projected: Interval | None
    seconds_left: float | None
    workers: list[dict[str, Any]] = field(repr=False)
    shards: list[dict[str, str]] = field(repr=False)


@dataclass(frozen=True)
class CheckpointStatus(Report):
    """How far a run of `evolve` was when it was saved. `settings` are by their keywords."""

    n: int
    solved: bool
    generation: int
    best_conflicts: int
    mean_fitness: float
    evaluations: int
    trials: int
    solutions_found: int
    settings: dict[str, Any]


@takes_keywords("status")
def status(
    journals: Several[FileName], **options: Unpack[Status]
) -> StatusResult | CheckpointStatus:
    """Says how far a count is, whether or not it is running. It raises as `merge` does.

    Given a checkpoint of `evolve`, it describes that.
    """
    outcome = run_command("status", options, JOURNAL=paths("a journal", journals))
    if outcome.json.get("kind") == "checkpoint":
        return outcome.to(CheckpointStatus)
    limits = [outcome.json.get(f"count_{part}") for part in ("estimate", "low", "high")]
    projected = Interval(*(float(limit) for limit in limits if limit)) if all(limits) else None
    lists = {key: outcome.json.get(key, []) for key in ("missing", "workers", "shards")}
    return outcome.to(StatusResult, projected=projected, **lists, **outcome.totals())


@dataclass(frozen=True)
class AuditResult(Report):
    """`disagreements` is empty if every recount agreed, and `recounts` has them all.

    Each is a row with `first_unit`, `units`, `recorded` and `recounted`. `complete` is false if the
    time ran out before the whole sample was recounted.
    """

    disagreements: list[dict[str, int]]
    complete: bool
    engine: str
    numbering: int
    method: str
    seed: int
    records_checked: int
    records_total: int
    units_checked: int
    units_total: int
    solutions_checked: int
    seconds: float
    recounts: list[dict[str, int]] = field(repr=False)
    devices: list[dict[str, Any]] = field(repr=False)
    auditors: list[dict[str, Any]] = field(repr=False)


@takes_keywords("audit")
def audit(journals: Several[FileName], **options: Unpack[Audit]) -> AuditResult:
    """Recounts random records of a count's journals, by another method than the count's."""
    outcome = run_command("audit", options, JOURNAL=paths("a journal", journals))
    records = {
        key: [{name: int(value) for name, value in row.items()} for row in outcome.json[key]]
        for key in ("disagreements", "recounts")
    }
    checked = int(outcome.json["solutions_checked"])
    return outcome.to(AuditResult, solutions_checked=checked, **records)
