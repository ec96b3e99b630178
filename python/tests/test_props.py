"""Levels with props and mirrors, and hints."""

import json
import pickle
from pathlib import Path

import pytest

import mazeroll as mr

CASES = Path(__file__).parents[2] / "tests" / "data" / "inputs" / "props.jsonl"
SOKOBAN = "#######\n#     #\n#  $ .#\n#  @  #\n#######\n"


def test_every_case_has_its_cost():
    levels = mr.load(CASES)
    costs = [json.loads(line)["cost"] for line in CASES.read_text().splitlines()]
    assert [mr.solve(level).cost for level in levels] == costs
    for level in levels:
        assert mr.Maze(level.to_text()) == pickle.loads(pickle.dumps(level)) == level


def test_a_legend_names_props():
    maze = mr.Maze(["aS.A*G"], rule="step", legend={"a": "key", "A": "door", "*": "goal+crack"})
    assert maze.props == {(0, 0): ["key a"], (0, 3): ["door A"], (0, 4): ["crack"]}
    assert mr.solve(maze, collect="keys").moves == "lrrrr"
    assert mr.grade(maze, "right 2").reason == "door A at (0, 3) is locked"
    with pytest.raises(mr.MazeError, match="props"):
        _ = maze.array
    with pytest.raises(mr.MazeError, match="props"):
        mr.roll_distance(maze, (0, 1), (0, 5))


def test_pushes_traps_and_hints():
    solution = mr.solve(SOKOBAN)
    assert solution.pushes == {2: [(2, 3), (2, 4)], 3: [(2, 4), (2, 5)]}
    assert pickle.loads(pickle.dumps(solution)) == solution
    assert mr.audit(SOKOBAN).trap_moves == [(0, "u")]
    assert mr.hint(SOKOBAN) == ["l"]
    assert mr.hint(SOKOBAN, ["left", "up"]) == ["r"]
    assert (mr.hint(SOKOBAN, "lurr"), mr.hint(SOKOBAN, "u")) == ([], None)
    with pytest.raises(mr.MazeError, match="move 2 is illegal: the crate at"):
        mr.hint(SOKOBAN, "uu")
    assert "<animateTransform" in solution.draw(animate=True).to_svg()


@pytest.mark.parametrize("count", [1, 3])
def test_a_sokoban_collection_loads(tmp_path, count):
    path = tmp_path / "set.sok"
    path.write_text("".join(f"; {number}\n{SOKOBAN}\n" for number in range(count)))
    assert list(mr.load(path)) == [mr.Maze(SOKOBAN)] * count


def test_mirrors_have_numbers():
    maze = mr.Maze(["S\\", "G/"])
    assert maze.array[:, 1].tolist() == [mr.Tile.BACKSLASH, mr.Tile.SLASH]
    assert mr.Maze(maze.array, start=(0, 0), goal=(1, 0)) == maze


def test_generated_props_are_used():
    level = mr.generate("ice", 7, 7, seed=1, crates=2, keys=1)
    assert sorted(sum(level.props.values(), [])) == ["crate", "crate", "door A", "key a"]
    assert len(mr.solve(level).pushes) >= 2
