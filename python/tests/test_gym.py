"""The Gymnasium environment."""

import math

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import mazeroll as mr
from mazeroll.gym import MazeEnv

ICE = mr.generate_many("ice", 8, 8, 5, seed=1, moves=5, arrows=1, portals=1, pits=1)
ROOMS = mr.generate_many("maze", 5, 5, 5, seed=1, thin_walls=True)


@pytest.mark.parametrize("mazes", [None, ICE, ROOMS, mr.Maze("S..\n..G", rule="step8")])
@pytest.mark.parametrize("render_mode", ["ansi", "rgb_array"])
def test_gymnasiums_checker_passes(mazes, render_mode):
    check_env(gymnasium.make("mazeroll/Maze-v0", mazes=mazes, render_mode=render_mode).unwrapped)


@pytest.mark.parametrize("levels", [ICE, ROOMS])
def test_a_solution_plays_out_to_the_reward(levels):
    env = MazeEnv(levels)
    for index, maze in enumerate(levels):
        solution = mr.solve(maze)
        _, info = env.reset(options={"index": index})
        for made, move in enumerate(solution.moves):
            assert info["cost_to_go"] == solution.cost - made
            action = "urdl".index(move)
            assert info["action_mask"][action] == 1
            planes, reward, is_over, _, info = env.step(action)
            assert planes[2][solution.stops[made + 1]] == planes[2].sum() == 1
            assert reward == is_over == (made + 1 == solution.move_count)


def test_an_illegal_action_changes_nothing_and_a_trap_ends_the_episode():
    env = MazeEnv(mr.Maze("G.S>."))
    _, info = env.reset()
    assert info["action_mask"].tolist() == [0, 1, 0, 1]
    assert env.step(0)[4]["position"] == (0, 2)
    _, reward, is_over, _, info = env.step(1)
    assert (reward, is_over, info["cost_to_go"]) == (0, True, math.inf)


@pytest.mark.parametrize(
    ("mazes", "words"), [([], "empty"), (["S.G", "SG"], "size or rule"), (["S#G"], "no route")]
)
def test_mazes_that_cannot_be_played_are_refused_at_once(mazes, words):
    with pytest.raises(ValueError, match=words):
        MazeEnv(mazes)
