"""Levels made to order."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._core import Maze, _generate

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._types import Conditions, Kind

_LEAD_PIECE = "A"
_LEVELS_IN_A_NOTEBOOK = 6


class Tile(IntEnum):
    """The numbers in `Maze.array`, where each further pair of portals takes the next one."""

    OPEN = 0
    WALL = 1
    STOP = 2
    PIT = 3
    UP = 4
    RIGHT = 5
    DOWN = 6
    LEFT = 7
    PORTAL = 8


@dataclass(frozen=True, repr=False)
class Levels(Sequence[Maze]):
    """What `generate_many` gives: a sequence of mazes of one size, and their `seed`."""

    _mazes: tuple[Maze, ...]
    _maze_shape: tuple[int, int]
    seed: int

    @property
    def array(self) -> NDArray[np.uint8]:
        """Each maze's `array`, stacked: (count, rows, columns). It raises where that does."""
        stacked = np.array([maze.array for maze in self], dtype=np.uint8)
        return stacked.reshape(len(self), *self._maze_shape)

    @property
    def starts(self) -> NDArray[np.int64]:
        """Each maze's start, or the cell of its lead piece: (count, 2)."""
        return _stack_cells(maze.start or _lead_cell(maze) for maze in self)

    @property
    def goals(self) -> NDArray[np.int64]:
        """Each maze's goal: (count, 2)."""
        return _stack_cells(maze.goals[0] for maze in self)

    @overload
    def __getitem__(self, index: int) -> Maze: ...
    @overload
    def __getitem__(self, index: slice) -> Levels: ...
    def __getitem__(self, index: int | slice) -> Maze | Levels:
        if isinstance(index, slice):
            return Levels(self._mazes[index], self._maze_shape, self.seed)
        return self._mazes[index]

    def __iter__(self) -> Iterator[Maze]:
        return iter(self._mazes)

    def __len__(self) -> int:
        return len(self._mazes)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.array, dtype=dtype)

    def __repr__(self) -> str:
        return f"Levels(count={len(self)}, shape={self._maze_shape}, seed={self.seed})"

    def _repr_html_(self) -> str:
        first = self[:_LEVELS_IN_A_NOTEBOOK]
        pictures = (maze.draw(cell_pixels=14).to_svg() for maze in first)
        row = f'<div style="display:flex;flex-wrap:wrap;gap:8px">{"".join(pictures)}</div>'
        return f"<p><code>{self!r}</code></p>{row}"


def _lead_cell(maze: Maze) -> tuple[int, int]:
    return next(cell for cell, name in maze.marks.items() if name == _LEAD_PIECE)


def _stack_cells(cells: Iterable[tuple[int, int]]) -> NDArray[np.int64]:
    return np.array(list(cells), dtype=np.int64).reshape(-1, 2)


def generate(
    kind: Kind, rows: int, cols: int, *, seed: int | None = None, **conditions: Unpack[Conditions]
) -> Maze:
    """One level that meets every condition, or a `MazeError` that says how near it came.

    kind: "maze" to walk through, "ice" to slide on, or "pieces" for several that slide. The level
        remembers its rule, so later calls need not name it.
    rows, cols: its size, walls included.
    seed: the same seed gives the same level, here and on the command line.

    A span is a number, a (lowest, highest) pair or a `range`. For every kind:

    moves: a span for the fewest moves that solve it.
    attempts: how many layouts to try.

    For "maze":

    decisions: a span for the decisions on the shortest route that has the fewest.
    layout: "backtracker", "wilson" or "kruskal".
    braid: the percentage of dead ends that are opened into loops.
    random_walls: scatter walls over this percentage of the cells instead.
    thin_walls, random_ends, unsolvable: True or False.

    For "ice" and "pieces":

    walls, stops, pits, arrows, portals: exactly so many (pairs, of portals).
    every_tile_matters: without any one of those but a wall, the fewest moves would differ.
    unique: only one solution has the fewest moves.
    no_traps: the goal stays in reach whatever the player does.
    hardest: search for the level with the most moves.
    goal_stops: the goal catches a passing ball. Only for "ice".
    pieces, every_piece_matters, state_limit: only for "pieces", which has 3 by default.
    """
    if "count" in conditions:
        raise TypeError("generate() makes one level; for a `count`, call generate_many()")
    return generate_many(kind, rows, cols, 1, seed=seed, **conditions)[0]


def generate_many(
    kind: Kind,
    rows: int,
    cols: int,
    count: int,
    *,
    seed: int | None = None,
    **conditions: Unpack[Conditions],
) -> Levels:
    """`count` levels that differ even when turned or mirrored. See `generate` for the conditions.

    They are made on every core, or on as many as `threads` says, and are the same either way.
    """
    if seed is None:
        seed = secrets.randbits(32)
    mazes = _generate(kind, rows, cols, count, seed, conditions)
    return Levels(tuple(mazes), (int(rows), int(cols)), int(seed))
