"""Pictures of placements."""

from dataclasses import dataclass, field

from . import _core
from ._board import MAX_DRAWN_SIDE, Board, BoardLike
from ._placement import Columns, PlacementLike, on_board


@dataclass(frozen=True)
class Picture:
    """Shows itself in a notebook. `svg` is the text of an SVG file."""

    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg


def draw(
    placements: PlacementLike, board: BoardLike | None = None, *, one_based: bool = False
) -> Picture:
    """Draws one placement, or up to 1,000 side by side, with any conflicts marked.

    `board` is by default the empty square board of their size.
    """
    base = 1 if one_based else 0
    columns, board = on_board(placements, board, None, base)
    return Picture(_core.to_svg(board._native, list(columns.reshape(-1, board.rows)), base))


def notebook_svg(columns: Columns | None, board: Board | None = None, base: int = 0) -> str | None:
    """The picture that a result shows of itself, or None if it has none worth showing."""
    if columns is None or not 0 < len(columns) <= MAX_DRAWN_SIDE:
        return None
    board = board or Board(len(columns))
    return _core.to_svg(board._native, [columns], base) if board.columns <= MAX_DRAWN_SIDE else None
