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
    env = MazeEnv(mr.Maze("G.S>.", rule="roll"))
    _, info = env.reset()
    assert info["action_mask"].tolist() == [0, 1, 0, 1]
    assert env.step(0)[4]["position"] == (0, 2)
    _, reward, is_over, _, info = env.step(1)
    assert (reward, is_over, info["cost_to_go"]) == (0, True, math.inf)


@pytest.mark.parametrize(
    ("mazes", "words"),
    [
        ([], "empty"),
        (["S.F", "SF"], "size or rule"),
        (["S#F"], "no route"),
        ("SG", "rolled or walked"),
    ],
)
def test_mazes_that_cannot_be_played_are_refused_at_once(mazes, words):
    with pytest.raises(ValueError, match=words):
        MazeEnv(mazes)


def steps_until_cut_off(env, actions):
    env.reset()
    return next((made for made, action in enumerate(actions, 1) if env.step(action)[3]), None)


def test_the_step_limit_grows_with_the_maze_and_gives_way_to_the_callers():
    maze = mr.generate("maze", 101, 101, seed=1)
    solution = ["urdl".index(move) for move in mr.solve(maze).moves]
    assert len(solution) > 1000
    assert steps_until_cut_off(gymnasium.make("mazeroll/Maze-v0", mazes=maze), solution) is None

    lane = mr.Maze("S.G", rule="step")
    for limit, expected in [(None, 1000), (10, 10), (1500, 1500), (-1, None)]:
        env = gymnasium.make("mazeroll/Maze-v0", mazes=lane, max_episode_steps=limit)
        assert steps_until_cut_off(env, [0] * 2000) == expected


def test_mazes_of_one_size_give_frames_of_one_size():
    mazes = [*ICE, mr.generate("ice", 8, 8, seed=1), mr.generate("maze", 8, 8, thin_walls=True)]
    makers = [lambda maze=maze: MazeEnv(maze, render_mode="rgb_array") for maze in mazes]
    envs = gymnasium.vector.SyncVectorEnv(makers)
    envs.reset(seed=1)
    assert len({frame.shape for frame in envs.render()}) == 1

    made = gymnasium.make_vec("mazeroll/Maze-v0", 3, mazes=ICE, render_mode="rgb_array")
    made.reset(seed=1)
    made.step(made.action_space.sample())
    assert len({frame.shape for frame in made.render()}) == 1
