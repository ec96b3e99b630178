"""Reading a file by its name."""

from __future__ import annotations

import codecs
import os
from pathlib import Path
from typing import TYPE_CHECKING

from ._core import Maze, _load
from ._levels import Levels

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._types import GradeOptions


def read(path: str | os.PathLike[str], **options: Unpack[GradeOptions]) -> Maze:
    """The maze in a text file or a picture. The options are those of `Maze`."""
    return Maze(Path(path), **options)


def load(path: str | os.PathLike[str], **options: Unpack[GradeOptions]) -> Levels:
    """The mazes of a set: JSON Lines, as `Levels.save` writes them, or a JSON array of objects.

    It may also be a collection of Sokoban levels, or saved levels one below the other.

    A line's other keys become its maze's `id` and `info`. The options are those of `Maze`, for the
    lines that do not give their own.
    """
    data = Path(path).read_bytes()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
    return Levels(_load(os.fspath(path), data, options))
