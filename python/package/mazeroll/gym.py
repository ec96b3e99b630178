"""A Gymnasium environment. It needs the extra: `pip install "mazeroll[gymnasium]"`.

Importing this module registers it as "mazeroll/Maze-v0".
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import WrapperSpec
from numpy.typing import NDArray

from . import Maze, MazeError, Tile, cost_field, generate_many, solve
from ._core import _destinations

__all__ = ["MazeEnv"]

Observation = NDArray[np.uint8]

# The planes of an observation.
_TILES, _THIN_WALLS, _AGENT, _GOALS = _PLANES = range(4)
_ILLEGAL = -1
_NAME_IT = 'give it as `Maze(maze, rule="roll")`, or with "step"'
_CELL_PIXELS = 16
_LEAST_STEP_LIMIT = 1000
# Twice what it takes to walk down every passage and back.
_STEPS_PER_CELL = 4
# It tells a caller who gave no limit from one who turned it off.
_NOT_GIVEN = 2**63 - 1


class MazeEnv(gymnasium.Env[Observation, Any]):
    """Reach a goal, in a maze that each reset draws from `mazes`.

    mazes: one `Maze`, or several of one size, each with its rule: "roll", "step", "step8" or
        "hex". By default, 100 mazes of 9 by 9 to walk through.

    An action is 0 up, 1 right, 2 down or 3 left; under "step8" and "hex" the eight go clockwise
    from up, and among hexagons two are never legal. An illegal one leaves the agent where it is.
    The reward is 1 on reaching a goal, and otherwise 0.
    An episode ends on a goal, or where no goal can be reached any more. `gymnasium.make` cuts it
    off after 4 steps for each cell, or 1,000 if that is more, unless given `max_episode_steps`.

    An observation has four planes of (rows, columns): each cell's `Tile`; its thin walls, as 1 for
    the right plus 2 for below; 1 for the agent; and 1 for each goal. The info has `position`,
    `cost_to_go`, which is `inf` in a trap, and `action_mask`, which is 1 for each legal action.

    `reset(options={"index": i})` chooses the maze.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}

    #: The maze of this episode.
    maze: Maze
    _position: tuple[int, int]
    _planes: Observation

    def __init__(
        self, mazes: Maze | Sequence[Maze] | None = None, render_mode: str | None = None
    ) -> None:
        if mazes is None:
            mazes = generate_many("maze", 9, 9, 100, seed=0, random_ends=True)
        given = [mazes] if isinstance(mazes, Maze | str) else mazes
        self.mazes = [Maze(maze) for maze in given]
        _check(self.mazes)
        if render_mode is not None and render_mode not in self.metadata["render_modes"]:
            raise ValueError(f"`render_mode` must be 'ansi' or 'rgb_array', not {render_mode!r}")
        self.render_mode = render_mode

        self._begin(self.mazes[0])
        self.action_space = gymnasium.spaces.Discrete(self._destinations.shape[-1])
        highest = max(int(Tile.PORTAL), *(int(maze.tiles.max()) for maze in self.mazes))
        self.observation_space = gymnasium.spaces.Box(
            0, highest, self._planes.shape, dtype=np.uint8
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        drawn = self.np_random.integers(len(self.mazes))
        self._begin(self.mazes[(options or {}).get("index", drawn)])
        return self._observation(), self._info()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self.action_space.contains(action):
            raise ValueError(f"{action!r} is not an action of {self.action_space}")
        end = int(self._destinations[self._position][action])
        if end != _ILLEGAL:
            self._position = divmod(end, self.maze.shape[1])
        has_arrived = bool(self._planes[_GOALS][self._position])
        is_trapped = bool(np.isinf(self._costs_to_go[self._position]))
        is_over = has_arrived or is_trapped
        return self._observation(), float(has_arrived), is_over, False, self._info()

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        # A key names only the tiles that a maze has, and would give its frames a size of their own.
        picture = Maze(self.maze, start=self._position).draw(cell_pixels=_CELL_PIXELS, key=False)
        return str(picture) if self.render_mode == "ansi" else picture.to_array()

    def _begin(self, maze: Maze) -> None:
        self.maze = maze
        self._destinations = _destinations(maze)
        self._costs_to_go = cost_field(maze, to_goal=True)
        assert maze.start is not None, "a maze without a start has no table of moves"
        self._position = maze.start

        self._planes = np.zeros((len(_PLANES), *maze.shape), dtype=np.uint8)
        self._planes[_TILES] = maze.tiles
        self._planes[_THIN_WALLS] = maze.thin_walls @ np.array([1, 2])
        for goal in maze.goals:
            self._planes[_GOALS][goal] = 1

    def _observation(self) -> Observation:
        planes = self._planes.copy()
        planes[_AGENT][self._position] = 1
        return planes

    def _info(self) -> dict[str, Any]:
        return {
            "position": self._position,
            "cost_to_go": float(self._costs_to_go[self._position]),
            "action_mask": (self._destinations[self._position] != _ILLEGAL).astype(np.int8),
        }


def _check(mazes: list[Maze]) -> None:
    """Refuses now what would otherwise fail in the middle of training."""
    if not mazes:
        raise ValueError("`mazes` is empty")
    first = mazes[0]
    for index, maze in enumerate(mazes):
        if maze.rule is None:
            raise ValueError(f"nothing says whether mazes[{index}] is rolled or walked; {_NAME_IT}")
        if (maze.shape, maze.rule) != (first.shape, first.rule):
            raise ValueError(f"mazes[{index}] differs from the first in its size or rule: {maze!r}")
        if maze.rule == "pieces":
            raise ValueError("the environment moves one unit, not several pieces")
        if maze.props:
            raise ValueError(f"mazes[{index}] has props, which the environment does not play")
        try:
            _destinations(maze)
        except MazeError as error:
            raise ValueError(f"mazes[{index}]: {error}") from error
        if solve(maze) is None:
            raise ValueError(f"mazes[{index}] has no route under the rule {maze.rule!r}")


class _StepLimit(
    gymnasium.Wrapper[Observation, Any, Observation, Any], gymnasium.utils.RecordConstructorArgs
):
    """A time limit that grows with the mazes, and gives way to the caller's own."""

    def __init__(self, env: gymnasium.Env[Observation, Any]) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self)
        if env.spec is not None and env.spec.max_episode_steps == _NOT_GIVEN:
            rows, cols = env.get_wrapper_attr("maze").shape
            steps = max(_LEAST_STEP_LIMIT, _STEPS_PER_CELL * rows * cols)
            env = gymnasium.wrappers.TimeLimit(env, steps)
        gymnasium.Wrapper.__init__(self, env)


gymnasium.register(
    "mazeroll/Maze-v0",
    "mazeroll.gym:MazeEnv",
    max_episode_steps=_NOT_GIVEN,
    additional_wrappers=(WrapperSpec("_StepLimit", "mazeroll.gym:_StepLimit", {}),),
)
