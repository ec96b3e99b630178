"""The types of arguments, for type checkers. `help(mazeroll.Maze)` says what the options mean."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias, TypedDict

from ._core import Maze


class Array(Protocol):
    """A NumPy array, or anything that NumPy can take for one."""

    def __array__(self) -> Any: ...


Table: TypeAlias = Array | Sequence[Sequence[float | str] | Array]
MazeLike: TypeAlias = Maze | str | bytes | os.PathLike[str] | Table
Position: TypeAlias = Sequence[SupportsIndex] | Array
Positions: TypeAlias = Position | Sequence[Position]
PieceGoals: TypeAlias = Mapping[str, Position] | Literal[False]
Span: TypeAlias = SupportsIndex | range | tuple[SupportsIndex | None, SupportsIndex | None]

Rule: TypeAlias = Literal["roll", "step", "step8", "hex", "pieces"]
Minimize: TypeAlias = Literal["cells", "moves"]
Verdict: TypeAlias = Literal["optimal", "longer", "illegal", "short", "unreadable", "wrong"]
PromptForm: TypeAlias = Literal["glyphs", "walls", "joined", "picture"]
Kind: TypeAlias = Literal["maze", "ice", "pieces"]


class Ends(TypedDict, total=False):
    start: Position | None
    goal: Position | Sequence[Position] | None


class Options(Ends, total=False):
    rule: Rule | None
    minimize: Minimize | None
    goal_stops: bool | None
    weights: bool | Table | None
    corner_cutting: Literal["never", "past-one-wall", "always"] | None
    hex_layout: Literal["odd-r", "even-r", "odd-q", "even-q"] | None
    wrap: Literal["left-right", "top-bottom", "both", "none", False] | None
    turn_cost: SupportsIndex | None
    facing: Literal["up", "right", "down", "left"] | None
    min_run: SupportsIndex | None
    max_run: SupportsIndex | None
    unit_size: SupportsIndex | None
    collect: Literal["marks", "all", "keys", "none", False] | None
    piece_goal: PieceGoals | None
    piece_goals: PieceGoals | None
    state_limit: SupportsIndex | None
    alphabetical: bool | None
    legend: dict[str, str] | None
    solid_ids: Iterable[SupportsIndex] | None
    empty_ids: Iterable[SupportsIndex] | None
    dialect: str | None
    spaced: bool | None
    header: bool | None
    fit: bool | None
    cell_size: SupportsIndex | None
    threshold: SupportsIndex | None
    light_walls: bool | None


class GradeOptions(Options, total=False):
    xy: bool | None
    count_from: SupportsIndex | None
    wasd: bool | None
    actions: str | Sequence[str] | None
    first_action: SupportsIndex | None
    answer_form: Literal["moves", "cells", "relative", "turns", "length", "drawing"] | None
    first_heading: Literal["up", "right", "down", "left"] | None


class BatchOptions(GradeOptions, total=False):
    starts: Iterable[Position] | None
    goals: Iterable[Position | Sequence[Position]] | None
    threads: SupportsIndex | None


class DrawOptions(TypedDict, total=False):
    cell_pixels: SupportsIndex | None
    title: str | None
    key: bool | None
    animate: bool | None


class Conditions(TypedDict, total=False):
    moves: Span | None
    even_moves: bool | None
    attempts: SupportsIndex | None
    threads: SupportsIndex | None
    # For "maze".
    decisions: Span | None
    layout: Literal["backtracker", "wilson", "kruskal"] | None
    braid: SupportsIndex | None
    random_walls: SupportsIndex | None
    thin_walls: bool | None
    random_ends: bool | None
    unsolvable: bool | None
    # For "ice" and "pieces".
    walls: SupportsIndex | None
    stops: SupportsIndex | None
    pits: SupportsIndex | None
    arrows: SupportsIndex | None
    portals: SupportsIndex | None
    every_tile_matters: bool | None
    unique: bool | None
    no_traps: bool | None
    hardest: bool | None
    # For "ice".
    goal_stops: bool | None
    crates: SupportsIndex | None
    targets: SupportsIndex | None
    keys: SupportsIndex | None
    doors: SupportsIndex | None
    switches: SupportsIndex | None
    gates: SupportsIndex | None
    open_gates: SupportsIndex | None
    cracks: SupportsIndex | None
    mirrors: SupportsIndex | None
    every_prop_matters: bool | None
    # For "pieces".
    pieces: SupportsIndex | None
    every_piece_matters: bool | None
    state_limit: SupportsIndex | None
