"""The forms that a maze comes in, and what is said about bad ones."""

import pickle

import numpy as np
import pytest

import mazeroll as mr
from mazeroll._types import BatchOptions

ROWS = ["..#..", ".....", "...#.", "##.##", "....."]
WALLS = np.array([[int(glyph == "#") for glyph in row] for row in ROWS])
MASKED = np.ma.array([[0, 0, 0]], mask=[[0, 1, 0]])
DTYPES = "? i1 u1 i2 u2 >i2 i4 u4 i8 >i8 u8 f2 f4 f8 O".split()


def in_a_record(values):
    """A view whose cells are not aligned."""
    records = np.zeros(values.shape, dtype=[("tag", "u1"), ("wall", "i8")])
    records["wall"] = values
    return records["wall"]


class Tensor:
    def __array__(self, dtype=None, copy=None):
        return WALLS


@pytest.mark.parametrize(
    "maze",
    [
        "\n".join(ROWS),
        "\ufeff" + "\r\n".join(ROWS) + "\r\n",
        "\n".join(ROWS).encode("utf-16"),
        ROWS,
        tuple(ROWS),
        [row + "\n" for row in ROWS],
        [list(row) for row in ROWS],
        np.array(ROWS),
        np.array([list(row) for row in ROWS]),
        np.array([list(row) for row in ROWS], dtype="S1"),
        WALLS.tolist(),
        WALLS.astype(bool).tolist(),
        WALLS.astype(str).tolist(),
        list(WALLS),
        list(WALLS.astype(bool)),
        *(WALLS.astype(dtype) for dtype in DTYPES),
        np.asfortranarray(WALLS),
        WALLS[::-1, ::-1].copy()[::-1, ::-1],
        WALLS.repeat(3, axis=1)[:, ::3],
        in_a_record(WALLS),
        Tensor(),
        np.ma.array(WALLS),
        mr.Maze(ROWS),
    ],
)
def test_every_form_gives_the_same_maze(maze):
    assert np.array_equal(mr.Maze(maze).array, WALLS)
    assert mr.roll_distance(maze, (0, 4), np.array([4, 4])) == 12


def test_an_array_has_its_ends_where_its_text_would():
    walls = [[1, 0, 1], [1, 0, 1], [1, 0, 1]]
    assert mr.Maze(walls) == mr.Maze("1 0 1\n1 0 1\n1 0 1")
    assert mr.solve(walls, rule="roll").stops == [(0, 1), (2, 1)]


def test_options_of_reading_apply_to_arrays_too():
    ids = np.array([[7, 30], [7, 7]])
    assert mr.Maze(ids, solid_ids=[30]).array.tolist() == [[0, 1], [0, 0]]
    assert mr.Maze(ids, empty_ids={30}).array.tolist() == [[1, 0], [1, 1]]
    assert mr.solve([[2, 0, 3]], legend={"2": "start", "3": "goal"}, rule="roll").cost == 2
    assert mr.solve([["S", 0, 0], [1, 1, "G"]], rule="roll").cost == 3


def test_a_maze_shows_all_that_it_holds():
    maze = mr.Maze("S#_O1\n^>v<1\nk...G", legend={"k": "mark"})
    assert maze.array.tolist() == [[0, 1, 2, 3, 8], [4, 5, 6, 7, 8], [0] * 5]
    assert [mr.Tile(code).name for code in maze.array[1, :4]] == ["UP", "RIGHT", "DOWN", "LEFT"]
    assert (maze.shape, maze.start, maze.goals) == ((3, 5), (0, 0), [(2, 4)])
    assert maze.marks == {(2, 0): "k"}
    assert maze.portals == {(0, 4): (1, 4), (1, 4): (0, 4)}
    assert str(maze) == "S#_O1\n^>v<1\nk...G"
    assert maze.to_text() == f"rule: roll\nlegend: k=mark\n\n{maze}\n"

    drawn = mr.Maze("+-+-+\n|S|G|\n+ + +\n|   |\n+-+-+")
    assert drawn.thin_walls[0, 0].tolist() == [True, False]
    assert (drawn.rule, mr.solve(drawn).cost) == ("step", 3)


def test_a_call_counts_before_the_mazes_own_options():
    maze = mr.Maze("S..\n..G", rule="step", goal=(0, 1))
    assert mr.solve(maze).cost == 1
    assert mr.solve(maze, rule="roll") is None
    assert mr.solve(maze, goal=(1, 2)).cost == 3
    assert maze.goals == [(0, 1)]


@pytest.mark.parametrize(
    ("text", "on", "off"),
    [
        ("S.G..", {"goal_stops": True}, {"goal_stops": False}),
        ("S.G", {"weights": [[1, 9, 1]]}, {"weights": False}),
        ("S.G", {"weights": [[1, 0, 1]]}, {"weights": False}),
        (".SG", {"rule": "step", "collect": "all"}, {"collect": False}),
        ("S....\n..#G.\n.....", {"unit_size": 2}, {"unit_size": 1}),
        ("S.G\n..B", {"legend": {"SB": "mark"}, "piece_goals": {"S": (0, 2)}}, {"piece_goals": {}}),
    ],
)
def test_a_call_can_turn_an_option_off(text, on, off):
    def cost(maze, **options):
        solution = mr.solve(maze, **options)
        return solution and solution.cost

    maze = mr.Maze(text, **on)
    afresh = cost(text, **(on | off | {"rule": maze.rule}))
    assert cost(maze) != cost(maze, **off) == afresh


def test_the_stubs_have_every_keyword():
    with pytest.raises(TypeError) as caught:
        mr.grade_many([], [], unknown=1)
    known = str(caught.value).partition("it takes ")[2].split(", ")
    assert set(known) == set(BatchOptions.__annotations__) - {"piece_goals"}


def test_files_are_read_by_name(tmp_path):
    file = tmp_path / "level.txt"
    file.write_text("S.\n.G\n")
    assert mr.read(str(file), rule="step") == mr.Maze("S.\n.G", rule="step")
    assert mr.solve(file, rule="step").cost == 2
    with pytest.raises(mr.MazeError, match="mazeroll.read"):
        mr.solve(str(file))
    with pytest.raises(FileNotFoundError, match="gone.txt"):
        mr.read(tmp_path / "gone.txt")
    file.write_text("S.\n?G\n")
    with pytest.raises(mr.MazeError, match="level.txt: line 2, column 1"):
        mr.read(file)


def test_a_picture_is_fitted_with_a_warning_unless_that_was_asked_for():
    pixels = np.zeros((7, 7), np.uint8)
    pixels[0, 1] = pixels[1:6, 1] = pixels[5, 1:6] = pixels[1:7, 5] = pixels[1, 3:6] = 255
    scaled = pixels.repeat(10, axis=0).repeat(10, axis=1)
    pgm = b"P5 70 70 255\n" + scaled.tobytes()
    assert mr.solve(pgm, fit=True).cost == 10
    with pytest.warns(UserWarning, match="fitted"):
        assert mr.solve(pgm).cost == 10


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: mr.solve(None), "a maze is text"),
        (lambda: mr.solve(""), "the input is empty"),
        (lambda: mr.solve([]), "the input is empty"),
        (lambda: mr.solve([0, 1]), "row 0 is 0"),
        (lambda: mr.solve([[0, 0], [0]]), "this row has 1"),
        (lambda: mr.solve([[0, 2]]), r"cell \(0, 1\) is 2"),
        (lambda: mr.solve([[0, None]]), r"cell \(0, 1\) is None"),
        (lambda: mr.solve(np.array([[0, 0.5]])), "is 0.5"),
        (lambda: mr.solve(np.array([[0, np.nan]])), "is nan"),
        (lambda: mr.solve(np.array([[0, 256]])), "is 256"),
        (lambda: mr.solve(np.array([[0, -1]], dtype="i1")), "is -1"),
        (lambda: mr.solve(np.array([[0, 2**64 - 1]], dtype="u8")), "is 18446744073709551615"),
        (lambda: mr.solve(np.zeros((2, 2, 2))), "2 dimensions, not 3"),
        (lambda: mr.solve(np.zeros((0, 3), dtype=int)), "is empty"),
        (lambda: mr.solve(np.broadcast_to(0, (10**6, 10**6))), "past the limit"),
        (lambda: mr.solve("..."), "no start"),
        (lambda: mr.solve("S.G"), "give `rule` roll .* or step"),
        (lambda: mr.cost_field([[0, 0]], start=(0, 0)), "rolled or walked"),
        (lambda: mr.grade_many(["S.G"], ["r"]), "rolled or walked"),
        (lambda: mr.solve("ruel: step\nS.G"), "line 1, column 1: .* is no header"),
        (lambda: mr.solve("SG", start=object()), "`start` cannot be"),
        (lambda: mr.solve("SG", goal=[]), "`goal` must name a cell"),
        (lambda: mr.solve("SG", unit_size=True), "`unit_size` must be a whole number"),
        (lambda: mr.solve(np.array([[0, 255, 255]], dtype="u1")), r"cell \(0, 1\) is 255"),
        (lambda: mr.solve(np.array([[8, 8, 8]], dtype="u1")), "just two cells"),
        (lambda: mr.solve(MASKED), "masked cells"),
        (lambda: mr.solve(list(MASKED)), "masked cells"),
        (lambda: mr.solve("S.G", weights=MASKED + 1), "`weights`: .* masked cells"),
        (lambda: mr.solve("SG", rule="fly"), "`rule` must be one of roll"),
        (lambda: mr.solve("SG", rule="roll", unit_size=2), "`unit_size` does not apply"),
        (lambda: mr.solve("SG", weights=[[1]]), "1 rows and 1 columns"),
        (lambda: mr.solve("SG", weights=[[1, -1]]), "`weights`: .* is -1"),
        (lambda: mr.solve(mr.Maze("SG"), fit=True), "already read"),
        (lambda: mr.solve("A.G.\n...B", rule="pieces", state_limit=1), "`state_limit`"),
        (lambda: mr.roll_distance("..", (-1, 0), (0, 1)), r"`start` must be .* not \(-1, 0\)"),
        (lambda: mr.roll_distance("..", (0, 0), (0, 2**70)), "`dest` must be"),
        (lambda: mr.roll_distance("..", (0, 0), (1, 0)), "swapped"),
        (lambda: mr.roll_distance(".#", (0, 0), (0, 1)), "wall"),
        (lambda: mr.count_luck("M*", -1), "`k` must be"),
        (lambda: mr.cost_field("A.G", rule="pieces"), "one unit"),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_cause(call, words):
    with pytest.raises(ValueError, match=words) as caught:
        call()
    assert caught.type is mr.MazeError


def test_an_error_has_its_kind_and_place_even_from_another_process():
    with pytest.raises(mr.MazeError) as caught:
        mr.solve("S..\n.?G")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.kind, error.line, error.column) == ("UnknownGlyph", 2, 2)


def test_a_misspelt_keyword_is_refused():
    with pytest.raises(TypeError, match="solve.. got an unexpected keyword argument 'rules'"):
        mr.solve("SG", rules="step")


def test_a_misplaced_keyword_is_shown_the_right_one():
    with pytest.raises(TypeError, match="'minimise'; it takes .*minimize"):
        mr.solve("S.G", minimise="moves")
    with pytest.raises(TypeError, match="call generate_many"):
        mr.generate("maze", 7, 7, count=3)


def test_a_dict_is_read_as_json():
    assert mr.grade("S.F", {"why": "It is near.", "moves": ["right"]}).verdict == "optimal"
