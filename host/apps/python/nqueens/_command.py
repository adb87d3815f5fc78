"""Runs a command whose whole result is its JSON and its text."""

import dataclasses
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from . import _core
from ._arguments import to_flags
from ._errors import MachineError, flags_as_keywords
from ._job import run, wait_briefly

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_Result = TypeVar("_Result", bound="DataclassInstance")

_ANSWER_IS_NO = 1
_STOPPED = 3


@dataclasses.dataclass(frozen=True)
class Report:
    """A result that `print` shows as the command would."""

    text: str = dataclasses.field(default="", repr=False, compare=False, kw_only=True)

    def __str__(self) -> str:
        return self.text or repr(self)


class Outcome(NamedTuple):
    was_stopped: bool
    json: dict[str, Any]
    text: str

    def to(self, result: type[_Result], **converted: object) -> _Result:
        """Any field that is not `converted` is the JSON's key of that name, or None."""
        given = self.json | {"text": self.text} | converted
        fields = dataclasses.fields(result)
        return result(**{field.name: given.get(field.name) for field in fields})

    def totals(self) -> dict[str, int | None]:
        """The JSON's counts, which are decimal strings. A part of a total is only `found`."""
        found, unique = int(self.json.get("count", 0)), self.json.get("unique")
        return {
            "total": found if self.json["complete"] else None,
            "found": found,
            "unique": None if unique is None else int(unique),
        }


def run_command(
    name: str,
    options: Mapping[str, object],
    *extra: _core.Board | _core.Pool | None,
    refusal: type[Exception] = MachineError,
    wait: Callable[[Future[Any]], None] = wait_briefly,
    **operands: list[str],
) -> Outcome:
    """If the command gives no result because its answer is no, this raises `refusal`."""
    flags = to_flags(name, options) | operands
    command = getattr(_core, name)
    code, json, text, said = run(
        lambda job: command(job, flags, *extra), options.get("quiet"), wait
    )
    if json is None and not text:
        raise (refusal if code == _ANSWER_IS_NO else TimeoutError)(flags_as_keywords(said))
    return Outcome(code == _STOPPED, json or {}, text)
