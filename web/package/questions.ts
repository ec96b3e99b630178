// The calls that take one maze. Each throws a `MazeError` for bad input.

import { wordsOf } from "./bytes.js";
import { asking } from "./level.js";
import type { Cell, DrawOptions, Maze, Options, PromptOptions, ReadOptions } from "./options.js";
import type { Audit, Grade, Solution } from "./results.js";
import { checkedOptions, solutionOf, toJson } from "./wasm.js";

/**
 * The fewest cells that a ball rolls to come to rest on `dest`, or `null` if it cannot. The ball
 * rolls until a wall stops it. For the route too, use {@link solve}.
 *
 * @example rollDistance([[0, 0, 1], [0, 0, 0]], [0, 0], [1, 2]) // 3
 */
export function rollDistance(
  maze: Maze,
  start: Cell,
  dest: Cell,
  options: ReadOptions = {},
): number | null {
  return asking(maze, options, (level) => level.roll_distance(toJson({ start, dest }))) ?? null;
}

/**
 * Whether the walk from the start to the goal holds exactly `k` decisions. Of several shortest
 * walks, the one with the fewest counts.
 */
export function countLuck(
  maze: Maze,
  k: number,
  options: ReadOptions & Pick<Options, "start" | "goal"> = {},
): boolean {
  return asking(maze, options, (level) => level.count_luck(toJson({ k })));
}

/**
 * An optimal route, or `null` if there is none.
 *
 * @example solve("S..\n#.G", { rule: "step" })?.cost // 3
 */
export function solve(maze: Maze, options: Options = {}): Solution | null {
  return solutionOf(asking(maze, options, (level) => level.solve()));
}

/**
 * Counts the optimal routes, the decisions and the traps: use it to judge a level. It stores every
 * state in reach, so it can fail with `StateLimit` where {@link solve} does not.
 */
export function audit(maze: Maze, options: Options & { spareWalls?: boolean } = {}): Audit {
  const { spareWalls, ...rest } = checkedOptions(options);
  return JSON.parse(asking(maze, rest, (level) => level.audit(toJson({ spareWalls })))) as Audit;
}

/**
 * Finds the answer in a reply, and compares it with every optimal route. The reply is free text, or
 * an array of moves, cells or chat messages. At worst its verdict is `"unreadable"`.
 */
export function grade(
  maze: Maze,
  reply: string | readonly unknown[] | null,
  options: Options = {},
): Grade {
  const text = reply === null ? "" : wordsOf("a reply", reply);
  return JSON.parse(asking(maze, options, (level) => level.grade(text))) as Grade;
}

/**
 * The best next moves after these from the start. There are none if the level is won, and it gives
 * `null` if the level can no longer be. An illegal move throws, and says why.
 */
export function hint(
  maze: Maze,
  moves: string | readonly string[] = "",
  options: Options = {},
): string[] | null {
  const text = wordsOf("the moves", moves);
  return JSON.parse(asking(maze, options, (level) => level.hint(text))) as string[] | null;
}

/** The level as a task for a language model, whose reply {@link grade} reads. */
export function prompt(maze: Maze, options: Options & PromptOptions = {}): string {
  const { form, glyphs, ...rest } = checkedOptions(options);
  return asking(maze, rest, (level) => level.prompt(toJson({ form, glyphs })));
}

/** An SVG document, which reads back as the level. A title is escaped, so it is safe in a page. */
export function draw(maze: Maze, options: Options & DrawOptions = {}): string {
  const [look, rest] = splitLook(options);
  return asking(maze, rest, (level) => level.svg(look));
}

/** The picture of {@link draw}, as the bytes of a PNG file. */
export function drawPng(maze: Maze, options: Options & DrawOptions = {}): Uint8Array {
  const [look, rest] = splitLook(options);
  return asking(maze, rest, (level) => level.png(look));
}

function splitLook(options: Options & DrawOptions): [string, Options] {
  const { show, reply, animate, title, cellPixels, key, ...rest } = checkedOptions(options);
  return [toJson({ show, reply, animate, title, cellPixels, key }), rest];
}
