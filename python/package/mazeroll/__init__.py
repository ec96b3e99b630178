"""Exact, fast answers about mazes on a grid.

>>> import mazeroll as mr
>>> maze = ["S..", ".#G"]
>>> mr.solve(maze, rule="step")
Solution(cost=3, moves='rrd')
>>> mr.grade(maze, "Answer: right 2, down", rule="step").verdict
'optimal'

A maze is text, rows of text, nested lists or an array, and a position is (row, column) from 0.
`help(mr.Maze)` lists the options that the functions share.
"""

from ._accuracy import Table, accuracy
from ._core import (
    Audit,
    Grade,
    Maze,
    MazeError,
    Picture,
    Prepared,
    Solution,
    __version__,
    audit,
    cost_field,
    count_luck,
    grade,
    grade_many,
    hint,
    prepare,
    roll_distance,
    solve,
)
from ._files import load, read
from ._levels import Levels, Tile
from ._orders import generate, generate_many

__all__ = [
    "Audit",
    "Grade",
    "Levels",
    "Maze",
    "MazeError",
    "Picture",
    "Prepared",
    "Solution",
    "Table",
    "Tile",
    "__version__",
    "accuracy",
    "audit",
    "cost_field",
    "count_luck",
    "generate",
    "generate_many",
    "grade",
    "grade_many",
    "hint",
    "load",
    "prepare",
    "read",
    "roll_distance",
    "solve",
]
