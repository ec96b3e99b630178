// The calls that take one maze. Each throws a `MazeError` for bad input.

import { wordsOf } from "./input.js";
import { asking } from "./level.js";
import type {
  Cell,
  DrawOptions,
  LevelOptions,
  Maze,
  Options,
  PromptOptions,
  ReadOptions,
} from "./options.js";
import type { Audit, Grade, Solution } from "./results.js";
import { checkedOptions, glue, solutionOf, toJson } from "./wasm.js";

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
  return (
    asking(maze, options, glue.Takes.Nothing, (level) =>
      level.roll_distance(toJson({ start, dest })),
    ) ?? null
  );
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
  return asking(maze, options, glue.Takes.Ends, (level) => level.count_luck(toJson({ k })));
}

/**
 * An optimal route, or `null` if there is none.
 *
 * @example solve("S..\n#.G", { rule: "step" })?.cost // 3
 */
export function solve(maze: Maze, options: LevelOptions = {}): Solution | null {
  return solutionOf(asking(maze, options, glue.Takes.Play, (level) => level.solve()));
}

/**
 * Counts the optimal routes, the decisions and the traps: use it to judge a level. It stores every
 * state in reach, so it can fail with `StateLimit` where {@link solve} does not.
 */
export function audit(maze: Maze, options: LevelOptions & { spareWalls?: boolean } = {}): Audit {
  const { spareWalls, ...rest } = checkedOptions(options);
  return JSON.parse(
    asking(maze, rest, glue.Takes.Play, (level) => level.audit(toJson({ spareWalls }))),
  ) as Audit;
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
  return JSON.parse(
    asking(maze, options, glue.Takes.Replies, (level) => level.grade(text)),
  ) as Grade;
}

/**
 * The best next moves after these from the start. There are none if the level is won, and it gives
 * `null` if the level can no longer be. An illegal move throws, and says why.
 */
export function hint(
  maze: Maze,
  moves: string | readonly string[] = "",
  options: LevelOptions = {},
): string[] | null {
  const text = wordsOf("the moves", moves);
  return JSON.parse(asking(maze, options, glue.Takes.Play, (level) => level.hint(text))) as
    string[] | null;
}

/** The level as a task for a language model, whose reply {@link grade} reads. */
export function prompt(maze: Maze, options: Options & PromptOptions = {}): string {
  const { form, glyphs, ...rest } = checkedOptions(options);
  return asking(maze, rest, glue.Takes.Replies, (level) => level.prompt(toJson({ form, glyphs })));
}

/** An SVG document, which holds the level and so reads back, unless it is huge. A title is escaped, so it is safe in a page. */
export function draw(maze: Maze, options: Options & DrawOptions = {}): string {
  const [look, rest] = splitLook(options);
  return asking(maze, rest, glue.Takes.Replies, (level) => level.svg(look));
}

/** Spelled so that every version of TypeScript lets it into a `Blob`. */
type Bytes = Uint8Array & { buffer: ArrayBuffer };

/** The picture of {@link draw}, as the bytes of a PNG file. */
export function drawPng(maze: Maze, options: Options & Omit<DrawOptions, "animate"> = {}): Bytes {
  const [look, rest] = splitLook(options);
  return asking(maze, rest, glue.Takes.Replies, (level) => level.png(look)) as Bytes;
}

function splitLook(options: Options & DrawOptions): [string, Options] {
  const { show, reply, animate, title, cellPixels, key, ...rest } = checkedOptions(options);
  return [toJson({ show, reply, animate, title, cellPixels, key }), rest];
}
