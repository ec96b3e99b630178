"""Every kind of question, against the plain definitions and the crate's own cases."""

import json
import math
from pathlib import Path

import numpy as np
import plain
import pytest

import mazeroll as mr

DATA = Path(__file__).parents[2] / "tests" / "data"


def lines_of(name):
    return [json.loads(line) for line in (DATA / name).read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", lines_of("cases.jsonl"))
def test_small_levels_have_their_known_figures(case):
    maze = mr.Maze(case["rows"], rule=case["rule"], minimize=case["minimize"])
    audit = mr.audit(maze)
    assert audit.cost == case["cost"]
    if case["cost"] is None:
        assert (mr.solve(maze), audit.solvable, audit.decisions_min) == (None, False, None)
        return
    assert mr.solve(maze, alphabetical=True).moves == case["alphabetical"]
    for figure in ["optimal_routes", "decisions_min", "decisions_max"]:
        assert getattr(audit, figure) == int(case[figure])
    assert len(audit.traps) == case["traps"]
    assert len(audit.decisions) == audit.decisions_min
    assert mr.grade(maze, audit.solution.moves).verdict == "optimal"


@pytest.mark.parametrize("case", lines_of("inputs/replies.jsonl"))
def test_replies_get_their_verdicts(case):
    assert mr.grade(case["rows"], case["reply"], rule=case["rule"]).verdict == case["verdict"]


def test_roll_distance_agrees_with_dijkstra():
    random = np.random.default_rng(1)
    answers = set()
    for _ in range(300):
        walls = random.random(random.integers(2, 12, size=2)) < 0.2
        start, dest = (0, 0), (len(walls) - 1, int(random.integers(walls.shape[1])))
        walls[start] = walls[dest] = False
        expected = plain.roll_distance(walls.tolist(), start, dest)
        assert mr.roll_distance(walls, start, dest) == expected
        answers.add(expected is None)
    assert answers == {True, False}


def test_count_luck_is_a_bool():
    forest = [".X.X......X", ".X*.X.XXX.X", ".XX.X.XM...", "......XXXX."]
    assert mr.count_luck(forest, 3) is True
    assert mr.count_luck(forest, 4) is False
    assert mr.count_luck([[0, 0, 0, 0]], 1, start=(0, 1), goal=(0, 2))


def test_a_solution_has_its_stops_and_cells():
    solution = mr.solve("S..\n#.G", rule="roll")
    assert (solution.cost, solution.moves, solution.move_count) == (3, "rd", 2)
    assert solution.stops == [(0, 0), (0, 2), (1, 2)]
    assert solution.cells == [(0, 0), (0, 1), (0, 2), (1, 2)]
    assert type(solution.cost) is int


def test_each_option_of_play_changes_the_answer():
    def cost(maze, **options):
        solution = mr.solve(maze, **options)
        return solution and solution.cost

    assert cost("S..\n..G", minimize="moves") == 2
    assert cost("S..\n..G", rule="step8") == pytest.approx(1 + math.sqrt(2))
    assert cost("S#\n#G", rule="step8") is None
    assert cost("S#\n#G", rule="step8", corner_cutting="always") == pytest.approx(math.sqrt(2))
    assert cost("S...G", rule="step", start=(0, 1), goal=[(0, 4), (0, 3)]) == 2
    assert (cost("S.G.", rule="roll"), cost("S.G.", goal_stops=True)) == (None, 2)
    assert cost("S..G.\n..#..", rule="step", unit_size=2) is None
    assert cost("a.SG", rule="step", legend={"a": "mark"}, collect="marks") == 5
    assert cost("A.G.\n...B", rule="pieces", minimize="moves") == 2
    assert cost("A..\n..B", rule="pieces", piece_goals={"B": (1, 0)}) == 2


def test_weights_are_the_maze_or_stand_beside_it():
    costs = np.array([[1, 9, 1], [1, 2, 1], [0, 0, 0]])
    ends = {"start": (0, 0), "goal": (0, 2)}
    assert mr.solve(costs, weights=True, **ends).cost == 5
    assert mr.solve("1 9 1\n1 2 1\n0 0 0", weights=True, **ends).cost == 5
    assert mr.solve("S.G\n...\n###", weights=costs).cost == 5
    assert mr.solve("S.G", weights=[[1, 0, 1]]) is None
    assert mr.Maze("S.G\n...", weights=[[1, 0, 1], [1, 1, 1]]) == mr.Maze("S0G\n111", weights=True)
    assert np.array_equal(mr.Maze(costs, weights=True).weights, costs)


def test_an_audit_describes_the_floor_only_on_foot():
    maze = "S.#\n..#\n#.G"
    walked = mr.audit(maze, rule="step", spare_walls=True)
    assert (walked.dead_ends, walked.junctions, walked.loops, walked.perfect) == (1, 1, 1, False)
    assert walked.on_every_route == [(0, 0), (1, 1), (2, 1), (2, 2)]
    assert (0, 2, None) in walked.spare_walls
    rolled = mr.audit(maze, rule="roll")
    assert (rolled.loops, rolled.spare_walls) == (None, None)


def test_cost_fields_go_both_ways():
    maze = "S>.\n#.G"
    assert mr.cost_field(maze, rule="step").tolist() == [[0, 1, 2], [math.inf, 4, 3]]
    assert mr.cost_field(maze, rule="step", to_goal=True).tolist() == [[3, 2, 1], [math.inf, 1, 0]]
    assert mr.cost_field([[0, 0, 0]], rule="roll", start=(0, 0)).tolist() == [[0, math.inf, 2]]


def test_a_grade_says_how_far_the_answer_came():
    grade = mr.grade("S..\n.#G", "Answer: right, down", rule="step")
    assert (grade.verdict, grade.illegal_move, grade.first_mistake) == ("illegal", 1, 1)
    assert (grade.end, grade.cost_to_go, grade.answer_cost, grade.optimal_cost) == ((0, 1), 2, 1, 3)
    assert (grade.answer_moves, grade.answer_stops) == ("r", [(0, 0), (0, 1)])
    assert "wall" in grade.reason
    assert mr.grade("S..\n.#G", "durrd", rule="step").longer_by == 2


@pytest.mark.parametrize(
    ("reply", "convention"),
    [
        ("(1,0) (2,0) (2,1)", {"xy": True}),
        ("(1,2) (1,3) (2,3)", {"count_from": 1}),
        ("dds", {"wasd": True}),
        ("2 2 1", {"actions": "LDRU"}),
        (np.array([3, 3, 2]), {"actions": ["left", "down", "right", "up"], "first_action": 1}),
    ],
)
def test_other_conventions_are_read_when_named(reply, convention):
    assert mr.grade("S..\n.#G", reply, rule="step", **convention).verdict == "optimal"
    assert mr.grade("S..\n.#G", reply, rule="step").verdict != "optimal"


@pytest.mark.parametrize(
    "reply",
    [
        b"rrd",
        ["right", "right", "down"],
        [(0, 1), (0, 2), (1, 2)],
        np.array([[0, 1], [0, 2], [1, 2]]),
    ],
)
def test_a_reply_may_be_a_list(reply):
    assert mr.grade("S..\n.#G", reply, rule="step").verdict == "optimal"
