"""Reading a file by its name."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from ._core import Maze

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._types import Options


def read(path: str | os.PathLike[str], **options: Unpack[Options]) -> Maze:
    """The maze in a text file or a picture. The options are those of `Maze`."""
    return Maze(Path(path), **options)
