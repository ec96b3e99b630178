// What the page can ask of the library. Levels travel in their stored form.

import * as mazeroll from "mazeroll";
import type {
  Audit,
  DrawOptions,
  Game,
  Grade,
  Level,
  Move,
  Options,
  Orders,
  StoredLevel,
} from "mazeroll";
import { LONGEST_TITLE, type OptionLines, type Work } from "../work/level.js";
import { editable, reading } from "./editable.js";

export { examine } from "./readings.js";
export { split } from "mazeroll";

/** The library's own limits suit a machine with gigabytes and a minute to spare. */
const STATES_TO_AUDIT = 200_000;
const STATES_TO_SOLVE = 4_000_000;

function limited(level: Level, stored: StoredLevel, stateLimit: number): Options {
  return level.isPuzzle && !stored.options["state-limit"] ? { stateLimit } : {};
}

function searching<T>(stored: StoredLevel, search: (level: Level) => T): T {
  return reading(stored, {}, (level) =>
    reading(level, limited(level, stored, STATES_TO_SOLVE), search),
  );
}

function movesOf(level: Level, moves: string): readonly Move[] {
  return mazeroll.play(level).move(moves).history;
}

export function wake(): void {}

export interface Analysis {
  best: { cost: number; moves: string; route: readonly Move[] } | null;
  /** `null` if there are too many states for one. */
  audit: Audit | null;
  isPuzzle: boolean;
}

export function analyse(stored: StoredLevel): Analysis {
  return searching(stored, (level) => {
    const audit = auditIfSmall(level, stored);
    const { cost = null, moves = null } = audit ?? mazeroll.solve(level) ?? {};
    const best =
      cost === null || moves === null ? null : { cost, moves, route: movesOf(level, moves) };
    return { best, audit, isPuzzle: level.isPuzzle };
  });
}

function auditIfSmall(level: Level, stored: StoredLevel): Audit | null {
  try {
    return mazeroll.audit(level, limited(level, stored, STATES_TO_AUDIT));
  } catch (error) {
    if (error instanceof mazeroll.MazeError && error.kind === "StateLimit") return null;
    throw error;
  }
}

export function par(stored: StoredLevel): number | null {
  return searching(stored, (level) => mazeroll.solve(level)?.cost ?? null);
}

export type Position = Omit<Game, "move" | "hint">;

export function play(stored: StoredLevel, before: string, move: string): Position {
  return reading(stored, {}, (level) => mazeroll.play(level).move(before).move(move));
}

/** The best next move, with its cells. It is `null` if the level can no longer be won. */
export function hint(stored: StoredLevel, moves: string): { name: string; move: Move } | null {
  return searching(stored, (level) => {
    const game = mazeroll.play(level).move(moves);
    const name = game.hint()?.[0];
    const move = name === undefined ? undefined : game.move(name).history.at(-1);
    return name !== undefined && move ? { name, move } : null;
  });
}

export function grade(stored: StoredLevel, reply: string): Grade & { route: readonly Move[] } {
  return searching(stored, (level) => {
    const grade = mazeroll.grade(level, reply);
    return { ...grade, route: movesOf(level, grade.answerMoves) };
  });
}

export function prompt(stored: StoredLevel): string {
  return mazeroll.prompt(stored);
}

export function generate<K extends keyof Orders>(kind: K, order: Orders[K]): StoredLevel {
  const level = mazeroll.generate(kind, order);
  return reading(level, {}, editable);
}

/** Refuses what is no work, since it comes from a link or from storage. */
export function check(unknown: unknown): Work {
  const { title, level } = (unknown ?? {}) as Record<string, unknown>;
  if (typeof title !== "string" || typeof level !== "object") {
    throw new mazeroll.MazeError({ kind: "Malformed", message: "it holds no level" });
  }
  return {
    title: title.slice(0, LONGEST_TITLE),
    level: reading(level as StoredLevel, {}, editable),
  };
}

export function open(maze: string | StoredLevel, options: OptionLines = {}): StoredLevel {
  return reading(maze, options, editable);
}

/** `null` if text cannot hold it. */
export function text(stored: StoredLevel): string | null {
  try {
    return reading(stored, {}, (level) => level.toText());
  } catch (error) {
    if (error instanceof mazeroll.MazeError && error.kind === "Unwritable") return null;
    throw error;
  }
}

export function picture(
  stored: StoredLevel,
  format: "svg" | "png",
  look: DrawOptions,
): string | Uint8Array {
  return (format === "svg" ? mazeroll.draw : mazeroll.drawPng)(stored, look);
}
