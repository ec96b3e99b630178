"""Hexagons, edges that wrap, turns, and prepared maps."""

import pickle

import numpy as np
import pytest

import mazeroll as mr
from mazeroll.gym import MazeEnv


def test_hexagons_have_six_neighbours():
    for layout, cost in [("odd-r", 2), ("even-r", 1), ("odd-q", 2), ("even-q", 1)]:
        assert mr.solve(["S.", ".G"], hex_layout=layout).cost == cost
    with pytest.raises(mr.MazeError, match="`hex_layout`"):
        mr.solve("S.G", rule="hex")
    env = MazeEnv(mr.Maze(["S.", ".G"], hex_layout="even-r"))
    assert list(env.reset()[1]["action_mask"]) == [0, 0, 1, 1, 0, 1, 0, 0]


def test_edges_wrap():
    maze = mr.Maze("S#G.", rule="roll", wrap="left-right")
    assert mr.solve(maze).moves == "l"
    assert mr.solve(maze, wrap=False) is None
    assert mr.Maze(maze.to_text()) == pickle.loads(pickle.dumps(maze)) == maze


def test_turns_cost():
    maze = mr.Maze(["..G", ".#.", "S.."], turn_cost=1000, facing="right")
    audit = mr.audit(maze)
    assert audit.cost == 1004
    assert audit.on_any_optimal_route == [(0, 2), (1, 2), (2, 0), (2, 1), (2, 2)]
    assert mr.solve(["S...", "...G"], max_run=2, turn_cost=10).cost == 24
    with pytest.raises(ValueError, match=r"mazes\[0\]"):
        MazeEnv(maze)


@pytest.mark.parametrize("rule", ["roll", "step", "step8"])
def test_a_prepared_map_agrees_with_cost_fields(rule):
    dice = np.random.default_rng(1)
    walls = dice.random((40, 50)) < 0.3
    cells = np.argwhere(~walls)
    prepared = pickle.loads(pickle.dumps(mr.prepare(walls, rule=rule)))
    for start in dice.choice(cells, 5):
        costs = mr.cost_field(walls, rule=rule, start=start)[~walls]
        assert np.array_equal(prepared.distances(start, cells), costs)
        assert np.array_equal(prepared.distances([start] * len(cells), cells, threads=1), costs)
        goal, cost = max(zip(cells, costs, strict=True), key=lambda it: (it[1] < np.inf, it[1]))
        route = prepared.route(start, goal)
        assert prepared.distance(start, goal) == route.cost == cost
        assert mr.grade(walls, route.moves, rule=rule, start=start, goal=goal).verdict == "optimal"


def test_a_prepared_map_names_a_bad_cell():
    prepared = mr.prepare(["..#."], rule="step")
    assert prepared.distance((0, 0), (0, 3)) is prepared.route((0, 0), (0, 3)) is None
    assert prepared.distances([], []).shape == (0,)
    for starts, goals, words in [
        ([(0, 0), (0, 2)], (0, 1), "pair 1"),
        ([(0, 0), (0, -1)], (0, 1), r"`starts\[1\]`"),
        ([(0, 0)] * 3, [(0, 1)] * 2, "3 cells"),
        ((0, 0), 7, "`goals`"),
    ]:
        with pytest.raises(mr.MazeError, match=words):
            prepared.distances(starts, goals)
