"""A set of mazes."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._core import Maze, MazeError, _lines, _splits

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
    SLASH = 251
    BACKSLASH = 252


@dataclass(frozen=True, init=False, repr=False)
class Levels(Sequence[Maze]):
    """A sequence of mazes of any sizes and kinds, from `generate_many`, `load` or any iterable.

    `+` joins two. `seed` is the one that `generate_many` made them all from, or else None.
    """

    _mazes: tuple[Maze, ...]
    # That of the array if there is no maze.
    _maze_shape: tuple[int, int] = field(compare=False)
    seed: int | None = field(compare=False)

    def __init__(self, mazes: Iterable[Maze] = ()) -> None:
        mazes = tuple(mazes)
        for index, maze in enumerate(mazes):
            if not isinstance(maze, Maze):
                raise TypeError(f"item {index} is a {type(maze).__name__}, not a Maze")
        vars(self).update(_mazes=mazes, _maze_shape=(0, 0), seed=None)

    @classmethod
    def _of(cls, mazes: Iterable[Maze], shape: tuple[int, int], seed: int | None) -> Levels:
        levels = cls(mazes)
        vars(levels).update(_maze_shape=shape, seed=seed)
        return levels

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes JSON Lines as `mazeroll generate --json` does, with every `id` and `info`."""
        text = "".join(f"{line}\n" for line in _lines(self._mazes))
        Path(path).write_bytes(text.encode())

    @overload
    def split(self, first: float, /, *shares: float) -> tuple[Levels, ...]: ...
    @overload
    def split(self, /, **named: float) -> dict[str, Levels]: ...
    def split(self, /, *shares: float, **named: float) -> tuple[Levels, ...] | dict[str, Levels]:
        """Parts that share no maze, not even turned, mirrored or with other ends.

        `split(0.8, 0.2)` gives a tuple. `split(train=8, test=2)` gives a dict, and puts each name
        in `info["split"]`. A maze's part follows from its walls and the shares alone, so it is the
        same in any other set, and the sizes of the parts are only near their shares.
        """
        if shares and named:
            raise TypeError("split() takes shares with names or without, not both")
        wanted = named or {str(place): share for place, share in enumerate(shares)}
        parts: dict[str, list[Maze]] = {name: [] for name in wanted}
        for maze, name in zip(self, _splits(self._mazes, [*wanted.items()]), strict=True):
            parts[name].append(Maze(maze, info={**maze.info, "split": name}) if named else maze)
        _check_none_is_starved(parts, wanted)
        levels = {name: self._with(mazes) for name, mazes in parts.items()}
        return levels if named else tuple(levels.values())

    def _with(self, mazes: Iterable[Maze]) -> Levels:
        return Levels._of(mazes, self[0].shape if self else self._maze_shape, self.seed)

    def _shape(self) -> tuple[int, int] | None:
        shapes = {maze.shape for maze in self} or {self._maze_shape}
        return shapes.pop() if len(shapes) == 1 else None

    @property
    def array(self) -> NDArray[np.uint8]:
        """Each maze's `array`, stacked: (count, rows, columns). It raises where that does."""
        shape = self._shape()
        if shape is None:
            raise _error("Unwritable", "an array cannot hold mazes of several sizes")
        stacked = np.array([maze.array for maze in self], dtype=np.uint8)
        return stacked.reshape(len(self), *shape)

    @property
    def starts(self) -> NDArray[np.int64]:
        """Each maze's start, or the cell of its lead piece: (count, 2)."""
        return _stack_cells(_start(maze, index) for index, maze in enumerate(self))

    @property
    def goals(self) -> NDArray[np.int64]:
        """Each maze's goal: (count, 2)."""
        return _stack_cells(_goal(maze, index) for index, maze in enumerate(self))

    @overload
    def __getitem__(self, index: SupportsIndex) -> Maze: ...
    @overload
    def __getitem__(self, index: slice) -> Levels: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Maze | Levels:
        if isinstance(index, slice):
            return self._with(self._mazes[index])
        return self._mazes[index]

    def __add__(self, other: Levels) -> Levels:
        if not isinstance(other, Levels):
            return NotImplemented
        seed = self.seed if self.seed == other.seed else None
        return Levels._of(self._mazes + other._mazes, self._maze_shape, seed)

    def __iter__(self) -> Iterator[Maze]:
        return iter(self._mazes)

    def __len__(self) -> int:
        return len(self._mazes)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.array, dtype=dtype)

    def __repr__(self) -> str:
        return f"Levels(count={len(self)}, shape={self._shape()}, seed={self.seed})"

    def _repr_html_(self) -> str:
        first = self[:_LEVELS_IN_A_NOTEBOOK]
        pictures = (maze.draw(cell_pixels=14).to_svg() for maze in first)
        row = f'<div style="display:flex;flex-wrap:wrap;gap:8px">{"".join(pictures)}</div>'
        return f"<p><code>{self!r}</code></p>{row}"


def _check_none_is_starved(parts: dict[str, list[Maze]], shares: dict[str, float]) -> None:
    distinct = len({str(maze) for mazes in parts.values() for maze in mazes})
    for name, share in shares.items():
        # By chance, that happens less than once in a million times.
        if not parts[name] and distinct * share / sum(shares.values()) > 14:
            cause = "these mazes share their walls, or were split by the same shares before"
            raise _error("InvalidOption", f"the split {name!r} would be empty: {cause}")


def _start(maze: Maze, index: int) -> tuple[int, int]:
    leads = (cell for cell, name in maze.marks.items() if name == _LEAD_PIECE)
    start = maze.start or next(leads, None)
    if start is None:
        raise _error("MissingStart", f"levels[{index}] has no start")
    return start


def _goal(maze: Maze, index: int) -> tuple[int, int]:
    if len(maze.goals) != 1:
        kind = "Unwritable" if maze.goals else "MissingGoal"
        raise _error(kind, f"levels[{index}] has {len(maze.goals)} goals, not one")
    return maze.goals[0]


def _error(kind: str, message: str) -> MazeError:
    error = MazeError(message)
    error.kind, error.line, error.column = kind, None, None
    return error


def _stack_cells(cells: Iterable[tuple[int, int]]) -> NDArray[np.int64]:
    return np.array(list(cells), dtype=np.int64).reshape(-1, 2)
