import { bytesOf, placedIn, wallsOf } from "./input.js";
import { MazeError } from "./error.js";
import type { Cell, Maze, Options, Rule } from "./options.js";
import type { Entry, Fit } from "./results.js";
import type { StoredGrid, StoredLevel } from "./stored.js";
import { answer, checkedOptions, glue, guarded, toJson } from "./wasm.js";

/**
 * A maze that has been read, with its rule and options. Get one from {@link read} or `generate`,
 * and give it to many calls, which then need not read it again. It never changes.
 */
export class Level {
  declare readonly rows: number;
  declare readonly cols: number;
  /** `null` if nothing says how it is played. */
  declare readonly rule: Rule | null;
  declare readonly minimize: "cells" | "moves";
  /** Whether a state is more than a cell, as with pieces, props, cells to collect or a heading. */
  declare readonly isPuzzle: boolean;
  declare readonly start: Cell | null;
  declare readonly goals: readonly Cell[];
  /** Of a generated level: its kind, its seed, its index and a digest of the order. */
  declare readonly id: string | null;
  /** How a picture was read, as a sentence for whoever chose the file. */
  declare readonly note: string | null;
  /** Where the cells of a fitted picture lie. */
  declare readonly fit: Fit | null;

  #compiled: glue.Level | null;

  /** @internal */
  static of(compiled: glue.Level): Level {
    return new Level(compiled);
  }

  private constructor(compiled: glue.Level) {
    this.#compiled = compiled;
    Object.freeze(Object.assign(this, JSON.parse(compiled.facts())));
  }

  /** @internal */
  get compiled(): glue.Level {
    return alive(this.#compiled, "level");
  }

  /** The grid as it is played, with the ends and walls that options add. */
  grid(): StoredGrid {
    return answer(() => this.compiled.grid());
  }

  /** Header lines for its rule, and then its drawing. It reads back as this level. */
  toText(): string {
    return guarded(() => this.compiled.text());
  }

  /** Its grid, rule and options, also where text cannot hold it. Any call takes this as a maze. */
  toJSON(): StoredLevel {
    return answer(() => this.compiled.stored());
  }

  /** Gives its memory back now. Otherwise the garbage collector does, once the event loop turns. */
  free(): void {
    this.#compiled?.free();
    this.#compiled = null;
  }
}

/** @internal */
export function alive<T>(compiled: T | null, name: string): T {
  if (compiled === null) {
    throw new MazeError({ kind: "InvalidOption", message: `this ${name} has been freed` });
  }
  return compiled;
}

function compile(maze: Maze, options: Options, takes: glue.Takes): glue.Level {
  const { picture, ...rest } = checkedOptions(options);
  if (maze instanceof Level) return maze.compiled.with(toJson(options), takes);
  const [matrix, json] = [wallsOf(maze), toJson(rest)];
  const quickly = matrix && glue.Level.of_walls(matrix.walls, matrix.cols, json, takes);
  try {
    return (
      quickly ??
      guarded(() =>
        glue.Level.read(bytesOf(maze), picture ? bytesOf(picture) : undefined, json, takes),
      )
    );
  } catch (error) {
    throw placedIn(maze, error);
  }
}

/** @internal */
export function levelOf(maze: Maze, options: Options, takes: glue.Takes): Level {
  return Level.of(guarded(() => compile(maze, options, takes)));
}

/** @internal Reads a maze just for one question. */
export function asking<T>(
  maze: Maze,
  options: Options,
  takes: glue.Takes,
  question: (level: glue.Level) => T,
): T {
  return guarded(() => {
    const level = compile(maze, options, takes);
    try {
      return question(level);
    } finally {
      level.free();
    }
  });
}

/**
 * Reads a maze once, for many calls. Given a `Level`, it makes another with these options.
 *
 * @example read(await file.arrayBuffer(), { rule: "step" })
 */
export function read(maze: Maze, options: Options = {}): Level {
  return levelOf(maze, options, glue.Takes.Replies);
}

/**
 * The levels of a set: JSON Lines, saved levels one below the other, or a Sokoban collection. For
 * any other file it gives `null`. They are not read yet, so a bad one does not stop the rest.
 */
export function split(file: string | Uint8Array | ArrayBuffer): Entry[] | null {
  return answer(() => glue.split(bytesOf(file)));
}
