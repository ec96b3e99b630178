"""What every result can do: describe, pickle and draw itself."""

import math
import pickle
from pathlib import Path
from xml.etree import ElementTree

import pytest

import mazeroll as mr

STORED = Path(__file__).parents[2] / "tests" / "data" / "stored"


def results():
    """One of each class. The stored pickles hold these, so only add to the end."""
    maze = mr.Maze("S..\n.#G", rule="step8", weights=[[1, 2, 3], [4, 5, 6]], alphabetical=True)
    robots = mr.Maze("A..\n..B", rule="pieces", piece_goals={"B": (1, 0)})
    return [
        maze,
        mr.solve(maze),
        mr.audit("S#\n.G", rule="step", spare_walls=True),
        mr.grade(maze, "E S"),
        mr.grade(robots, "Bl"),
        mr.generate_many("maze", 7, 7, 2, seed=1),
        mr.solve(maze).draw(title="A title", cell_pixels=20),
    ]


@pytest.mark.parametrize("result", results())
def test_a_pickle_gives_an_equal_result(result):
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize("name", ["python-1.pickle", "python-2.pickle"])
def test_stored_pickles_open(name):
    stored = pickle.loads((STORED / name).read_bytes())
    assert stored == results()[: len(stored)]
    assert stored[5][1].id == "maze-1-00001"


def test_version_1_keeps_the_play_that_it_had():
    bare, free, stopping, painted, grades, audit = pickle.loads(
        (STORED / "python-1-play.pickle").read_bytes()
    )
    assert bare == mr.Maze("S.G.", rule="roll")
    assert stopping == mr.solve("S.G.", goal=(0, 1), goal_stops=True)
    assert painted == mr.Maze(
        "S..\n...", rule="roll", collect="all", state_limit=500, minimize="moves"
    )
    assert grades == mr.grade_many("S.O\n..G", ["dr", "dudr", "r", "d", "?"], rule="roll")
    assert audit.optimal_routes == math.comb(78, 39) > 2**64

    # A weight of 0 cost nothing then.
    assert mr.solve(free).cost == mr.solve(pickle.loads(pickle.dumps(free))).cost == 1
    with pytest.raises(mr.MazeError, match="text cannot hold"):
        free.to_text()


def test_different_results_differ():
    assert mr.grade("S.F", "r") != mr.grade("S.F", "l")
    assert mr.Maze("S.G") != mr.Maze("S.G", rule="step")


def test_reprs_show_what_matters_and_stay_short():
    assert repr(mr.Maze("S.F")) == "Maze(shape=(1, 3), rule='roll', start=(0, 0), goals=[(0, 2)])"
    assert repr(mr.solve("S.F")) == "Solution(cost=2, moves='r')"
    assert repr(mr.grade("S.F", "r")) == "Grade(verdict='optimal', end=(0, 2), cost_to_go=0)"
    assert repr(mr.audit("S#F")) == "Audit(solvable=False, optimal_routes=0, trap_count=1)"
    assert len(repr(mr.solve("S" + "." * 5000 + "G", rule="step"))) < 100


@pytest.mark.parametrize("result", results())
def test_a_result_draws_itself_in_a_notebook(result):
    if isinstance(result, mr.Levels):
        assert result._repr_html_().count("<svg") == 2
    else:
        assert ElementTree.fromstring(result._repr_svg_()).tag.endswith("svg")
        picture = result if isinstance(result, mr.Picture) else result.draw()
        assert result._repr_svg_() == picture.to_svg()


def test_a_picture_comes_in_every_form(tmp_path):
    picture = mr.solve("S..\n#.G", rule="roll").draw(cell_pixels=30)
    assert str(picture) == " S─────2\n███ ·  G"
    png = picture.to_png()
    width, height = (int.from_bytes(png[at : at + 4], "big") for at in (16, 20))
    assert picture.to_array().shape == (height, width, 3)
    picture.save(tmp_path / "a.PNG")
    picture.save(str(tmp_path / "a.svg"))
    assert (tmp_path / "a.PNG").read_bytes() == png
    assert (tmp_path / "a.svg").read_text("utf-8") == picture.to_svg()
    with pytest.raises(mr.MazeError, match=".svg or .png"):
        picture.save(tmp_path / "a.jpg")


def test_a_title_stays_text():
    svg = ElementTree.fromstring(mr.Maze("S.G").draw(title="<b>&</b>").to_svg())
    assert "<b>&</b>" in "".join(svg.itertext())
