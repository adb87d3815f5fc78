"""Checking placements."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from . import _core
from ._arguments import file_name, takes_keywords, to_flags
from ._board import Board, BoardLike, Square, to_board
from ._draw import notebook_svg
from ._errors import InputError
from ._job import run
from ._placement import Columns, PlacementLike, on_board
from ._types import FileName

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import Verify


class Attack(NamedTuple):
    """Two queens, `along` a "row", "column", "rising diagonal" or the like."""

    first: Square
    second: Square
    along: str


@dataclass(frozen=True, eq=False)
class Verdict:
    """True if `valid`. Each list holds up to 100 faults, and `has_more` says if one was cut."""

    valid: bool
    attacks: list[Attack]
    missing_fixed: list[Square]
    on_blocked: list[Square]
    has_more: bool
    queens: int
    queens_wanted: int
    _picture: tuple[Columns, Board, int] = field(repr=False)

    def __bool__(self) -> bool:
        return self.valid

    def _repr_svg_(self) -> str | None:
        return notebook_svg(*self._picture)


@dataclass(frozen=True)
class FileVerdict:
    """True if every placement is `valid`. `faults` describes the first 100 that are not."""

    valid: bool
    form: str
    base: int
    placements: int
    invalid: int
    faults: list[dict[str, Any]]

    def __bool__(self) -> bool:
        return self.valid


@overload
def verify(  # type: ignore[overload-overlap]
    placement: FileName, board: BoardLike | None = None, **options: Unpack[Verify]
) -> FileVerdict: ...
@overload
def verify(
    placement: PlacementLike, board: BoardLike | None = None, **options: Unpack[Verify]
) -> Verdict: ...
@takes_keywords("verify")
def verify(
    placement: PlacementLike | FileName, board: BoardLike | None = None, **options: Unpack[Verify]
) -> Verdict | FileVerdict:
    """Checks a placement, or every placement in a file.

    `placement` is the column of each row's queen, by default from 0, with -1 or None for an empty
    row. Or it is the name of a file, in any form that `nqueens verify` reads. `board` is by default
    the empty square board of the placement's size.
    """
    flags, quiet = to_flags("verify", options), options.get("quiet")
    if isinstance(placement, str | os.PathLike):
        flags["FILE"] = [file_name("the placement", placement)]
        native = None if board is None else to_board(board, quiet)._native
        return FileVerdict(**_whole(run(lambda job: _core.verify_file(job, flags, native), quiet)))
    base = 1 if options.get("one_based") else 0
    if base and options.get("zero_based"):
        raise InputError("give zero_based or one_based, not both")
    columns, own = on_board(placement, board, options.get("queens"), base, options.get("rules"))
    return _verify_columns(columns, own, base)


def _verify_columns(columns: Columns, board: Board, base: int) -> Verdict:
    if columns.ndim != 1:
        raise InputError(
            f"a placement has one dimension, not the shape {columns.shape}; conflicts() scores "
            "many at once, and .argmax(axis=1) turns a matrix of 0 and 1 into columns"
        )
    fields = _whole(run(lambda job: _core.verify(job, board._native, columns, base)))
    fields["attacks"] = [
        Attack(tuple(attack["first"]), tuple(attack["second"]), attack["along"])
        for attack in fields["attacks"]
    ]
    for key in "missing_fixed", "on_blocked":
        fields[key] = [tuple(square) for square in fields[key]]
    return Verdict(**fields, _picture=(columns, board, base))


def _whole(fields: dict[str, Any] | None) -> dict[str, Any]:
    if fields is None:
        raise InterruptedError("stopped before the end")
    return fields
