"""Levels made to order."""

from __future__ import annotations

import secrets
from typing import TYPE_CHECKING, SupportsIndex

from ._core import Maze, _generate
from ._levels import Levels

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._types import Conditions, Kind


def generate(
    kind: Kind,
    rows: SupportsIndex,
    cols: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    **conditions: Unpack[Conditions],
) -> Maze:
    """One level that meets every condition, or a `MazeError` that says how near it came.

    kind: "maze" to walk through, "ice" to slide on, or "pieces" for several that slide. The level
        remembers its rule, so later calls need not name it.
    rows, cols: its size, walls included.
    seed: the same seed gives the same level, here and on the command line.

    A span is a number, a (lowest, highest) pair or a `range`. For every kind:

    moves: a span for the fewest moves that solve it.
    even_moves: give each number of moves that can be met an equal share of the levels.
    attempts: how many layouts to try.

    For "maze":

    decisions: a span for the decisions on the shortest route that has the fewest. Each number
        that can be met gets an equal share of the levels, unless `even_moves` is set.
    layout: "backtracker", "wilson" or "kruskal".
    braid: the percentage of dead ends that are opened into loops.
    random_walls: scatter walls over this percentage of the cells instead.
    thin_walls: the walls stand between cells.
    random_ends: the ends lie anywhere, not in opposite corners. `decisions` and `moves` imply it.
    unsolvable: a maze that meets the other conditions is cut in two, so that it has no route but
        keeps its ends and its counts of walls, dead ends and junctions.

    For "ice" and "pieces":

    walls, stops, pits, arrows, portals: exactly so many (pairs, of portals).
    every_tile_matters: without any one of those but a wall, the fewest moves would differ.
    unique: only one solution has the fewest moves.
    no_traps: the goal stays in reach whatever the player does.
    hardest: search for the level with the most moves.
    goal_stops: the goal catches a passing ball. Only for "ice".
    pieces, every_piece_matters, state_limit: only for "pieces", which has 3 by default.

    For "ice":

    crates, targets, keys, doors, switches, gates, open_gates, cracks, mirrors: exactly so many. A
        key brings its door, and a switch a gate, unless those are counted too.
    every_prop_matters: by default each of those changes the fewest moves, and every shortest
        solution uses it.
    """
    if "count" in conditions:
        raise TypeError("generate() makes one level; for a `count`, call generate_many()")
    return generate_many(kind, rows, cols, 1, seed=seed, **conditions)[0]


def generate_many(
    kind: Kind,
    rows: SupportsIndex,
    cols: SupportsIndex,
    count: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    **conditions: Unpack[Conditions],
) -> Levels:
    """`count` levels that differ even when turned or mirrored. See `generate` for the conditions.

    They are made on every core, or on as many as `threads` says, and are the same either way.
    """
    if seed is None:
        seed = secrets.randbits(32)
    mazes = _generate(kind, rows, cols, count, seed, conditions)
    return Levels._of(mazes, (int(rows), int(cols)), int(seed))
