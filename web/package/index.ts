/** Exact, fast answers about mazes on a grid. A cell is `[row, column]`, from 0 at the top left. */

export { MazeError, type ErrorKind } from "./error.js";
export { play, type Game } from "./game.js";
export { generate, generateMany } from "./generate.js";
export { Level, read, split } from "./level.js";
export type * from "./options.js";
export type * from "./orders.js";
export { prepare, type Prepared } from "./prepare.js";
export {
  audit,
  countLuck,
  draw,
  drawPng,
  grade,
  hint,
  prompt,
  rollDistance,
  solve,
} from "./questions.js";
export type * from "./results.js";
export type * from "./stored.js";
