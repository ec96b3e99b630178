"""Generated levels of every kind come back from every way of saving them."""

import pickle

import numpy as np
import pytest

import mazeroll as mr

# Each with whether an array can hold it.
ORDERS = [
    ("maze", {"braid": 30, "random_ends": True}, True),
    ("maze", {"random_walls": 25}, True),
    ("maze", {"unsolvable": True}, True),
    ("maze", {"thin_walls": True}, False),
    ("ice", {"moves": (3, None)}, True),
    ("ice", {"goal_stops": True}, True),
    ("ice", {"stops": 2, "pits": 1, "arrows": 3, "portals": 3}, True),
    ("pieces", {"pieces": 2, "moves": (2, 5)}, False),
]


def cost(maze, **options):
    solution = mr.solve(maze, **options)
    return solution and solution.cost


@pytest.mark.parametrize(("kind", "conditions", "fits_an_array"), ORDERS)
def test_a_level_comes_back_at_its_cost(kind, conditions, fits_an_array, tmp_path):
    levels = mr.generate_many(kind, 9, 11, 25, seed=21, **conditions)
    for maze in levels:
        (tmp_path / "level.txt").write_text(maze.to_text())
        for back in [mr.read(tmp_path / "level.txt"), pickle.loads(pickle.dumps(maze))]:
            assert (back, cost(back)) == (maze, cost(maze))

        play = {"rule": maze.rule, "minimize": maze.minimize}
        assert mr.Maze(str(maze), **play) == maze
        if fits_an_array:
            np.save(tmp_path / "level.npy", maze.array)
            array = np.load(tmp_path / "level.npy")
            assert mr.Maze(array, start=maze.start, goal=maze.goals, **play) == maze
        else:
            with pytest.raises(mr.MazeError, match="an array cannot hold"):
                maze.array  # noqa: B018
            assert maze.tiles.shape == maze.shape

    if not fits_an_array:
        with pytest.raises(mr.MazeError, match="an array cannot hold"):
            np.asarray(levels)


def test_saved_mazes_are_graded_as_they_were_made():
    levels = mr.generate_many("maze", 11, 11, 200, seed=1)
    texts = [maze.to_text() for maze in levels]
    solved = mr.grade_many(texts, [mr.solve(maze).moves for maze in levels])
    denied = mr.grade_many(texts, ["There is no path."] * len(texts))
    assert {grade.verdict for grade in solved} == {"optimal"}
    assert {grade.verdict for grade in denied} == {"short"}


@pytest.mark.parametrize(
    "maze",
    [
        mr.Maze([[1, 9, 1], [1, 0, 25]], weights=True, start=(0, 0), goal=(1, 2), rule="step8"),
        mr.Maze("+-+-+\n|S|G|\n+ + +\n|   |\n+-+-+", weights=[[1, 2], [3, 4]]),
        mr.Maze("S.G..", goal_stops=True, alphabetical=True),
        mr.Maze("$.@G$", rule="step", legend={"$": "mark", "@": "start"}, collect="marks"),
        mr.Maze("A..\n..B", piece_goals={"B": (1, 0)}),
        mr.Maze("SG.\n...", unit_size=2),
    ],
)
def test_text_holds_every_option(maze):
    back = mr.Maze(maze.to_text())
    assert (back, cost(back)) == (maze, cost(maze))
    assert cost(maze) > 0
