"""What every result can do: describe, pickle and draw itself."""

import pickle
from pathlib import Path
from xml.etree import ElementTree

import pytest

import mazeroll as mr

STORED = Path(__file__).parents[2] / "tests" / "data" / "stored"


def results():
    """One of each class. `python-1.pickle` holds these, so only add to the end."""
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


def test_stored_pickles_open():
    stored = pickle.loads((STORED / "python-1.pickle").read_bytes())
    assert stored == results()[: len(stored)]
    assert stored[5][1].id == "maze-1-00001"


def test_different_results_differ():
    assert mr.grade("S.G", "r") != mr.grade("S.G", "l")
    assert mr.Maze("S.G") != mr.Maze("S.G", rule="step")


def test_reprs_show_what_matters_and_stay_short():
    assert repr(mr.Maze("S.G")) == "Maze(shape=(1, 3), rule='roll', start=(0, 0), goals=[(0, 2)])"
    assert repr(mr.solve("S.G")) == "Solution(cost=2, moves='r')"
    assert repr(mr.grade("S.G", "r")) == "Grade(verdict='optimal', end=(0, 2), cost_to_go=0)"
    assert repr(mr.audit("S#G")) == "Audit(solvable=False, optimal_routes=0, trap_count=1)"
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
    picture = mr.solve("S..\n#.G").draw(cell_pixels=30)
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
