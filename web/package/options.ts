import type { Level } from "./level.js";
import type { StoredGrid, StoredLevel } from "./stored.js";

/** A row and a column, from 0 at the top left. */
export type Cell = readonly [row: number, col: number];

/**
 * Text in any dialect, its rows, nested arrays with 0 for floor and 1 for a wall, the bytes of a
 * file or a picture, a stored form, or a {@link Level} that has been read already.
 */
export type Maze =
  | string
  | readonly string[]
  | readonly ArrayLike<number | boolean | string>[]
  | Uint8Array
  | ArrayBuffer
  | (Partial<StoredGrid> & Pick<StoredGrid, "version" | "tiles">)
  | StoredLevel
  | Level;

export type Rule = "roll" | "step" | "step8" | "hex" | "pieces";
export type Way = "up" | "right" | "down" | "left";

/** How a level is played. Each is the command line's flag in camelCase, and replaces the level's own. */
export interface PlayOptions {
  /** How to move. It must be given where the maze does not show it. */
  rule?: Rule;
  /** What a route is measured in; by default cells. */
  minimize?: "cells" | "moves";
  start?: Cell;
  /** One goal, or several of which the cheapest counts. */
  goal?: Cell | readonly Cell[];
  /** Each goal catches a passing ball. */
  goalStops?: boolean;
  /** What each cell costs to enter, with 0 for a wall. `true` takes the maze's own numbers. */
  weights?: boolean | readonly ArrayLike<number>[];
  /** When a diagonal step may pass a corner; by default never. */
  cornerCutting?: "never" | "past-one-wall" | "always";
  /** The side of the square that the unit covers. */
  unitSize?: number;
  hexLayout?: "odd-r" | "even-r" | "odd-q" | "even-q";
  wrap?: "left-right" | "top-bottom" | "both" | "none";
  /** What a quarter turn costs a walker. */
  turnCost?: number;
  facing?: Way | "none";
  /** The fewest and the most steps in a straight line. */
  minRun?: number;
  maxRun?: number | "none";
  /** What play must pass over. */
  collect?: "marks" | "all" | "keys" | "none";
  /** Where pieces must end, by name. */
  pieceGoal?: Readonly<Record<string, Cell>>;
  /** Gives up after storing so many states. Lower it to bound a search's time and memory. */
  stateLimit?: number;
  /** Of equal routes, gives the alphabetically first. */
  alphabetical?: boolean;
}

/** What the characters or pixels of a file mean. A {@link Level} takes none, being read already. */
export interface ReadOptions {
  /** As in `{ $: "crate", abc: "key" }`, or `["$=crate"]`. */
  legend?: Readonly<Record<string, string>> | readonly string[];
  dialect?: string;
  /** In a tile map, the ids that are walls, or else those that are open. */
  solidIds?: readonly number[];
  emptyIds?: readonly number[];
  /** Whether a space stands between each two cells. */
  spaced?: boolean;
  /** Whether a title, a size line or a table's labels stand above the maze. */
  header?: boolean;
  /** Refuses a picture that fits no grid. */
  fit?: boolean;
  /** Pixels, or characters, to the side of a cell. */
  cellSize?: number;
  /** The brightness below which a pixel is a wall. */
  threshold?: number;
  lightWalls?: boolean;
  /** The picture of a ROS map, whose `.yaml` is given as the maze. */
  picture?: Uint8Array | ArrayBuffer;
}

/** How a prompt asks for its answer, and so how a reply is read. They change nothing else. */
export interface ReplyOptions {
  answerForm?: "moves" | "cells" | "relative" | "turns" | "length" | "drawing";
  firstHeading?: Way;
  /** A cell in the reply is (x, y), with the column first. */
  xy?: boolean;
  countFrom?: number;
  wasd?: boolean;
  /** The move of each digit, as in `"LDRU"`. */
  actions?: string;
  firstAction?: number;
}

export type LevelOptions = PlayOptions & ReadOptions;
export type Options = LevelOptions & ReplyOptions;

export interface DrawOptions {
  /** By default the level alone. An audit adds decisions and traps to the solution. */
  show?: "level" | "solution" | "audit";
  /** Draws this reply instead, with its first mistake. */
  reply?: string;
  /** Makes an SVG play the route out, which by default is the solution. */
  animate?: boolean;
  title?: string;
  cellPixels?: number;
  /** Whether a key to the symbols stands below; by default it does. */
  key?: boolean;
}

export interface PromptOptions {
  form?: "glyphs" | "walls" | "joined" | "picture";
  /** A wall, floor, the start and a goal, as in `"10AB"`. */
  glyphs?: string;
}
