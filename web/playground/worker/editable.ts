import { MazeError, read, type Level, type Maze, type Options, type StoredLevel } from "mazeroll";
import { MOST_CELLS, withOptions } from "../work/level.js";

export function reading<T>(maze: Maze, options: Options, use: (level: Level) => T): T {
  const level = read(maze, options);
  try {
    return use(level);
  } finally {
    level.free();
  }
}

/** With all that is played drawn on the grid, so that each part of it can be painted over. */
export function editable(level: Level): StoredLevel {
  if (level.rows * level.cols > MOST_CELLS) {
    const size = `${level.rows} × ${level.cols}`;
    const message = `this level of ${size} is too large for the playground, which takes ${MOST_CELLS.toLocaleString("en")} cells`;
    throw new MazeError({ kind: "TooLarge", message });
  }
  return withOptions(
    { ...level.toJSON(), grid: level.grid(), openings: null },
    { "goal-stops": [] },
  );
}
