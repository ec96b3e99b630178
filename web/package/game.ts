import { wordsOf } from "./input.js";
import { levelOf, type Level } from "./level.js";
import type { Cell, LevelOptions, Maze } from "./options.js";
import { hint } from "./questions.js";
import type { Move } from "./results.js";
import type { StoredGrid } from "./stored.js";
import { answer, glue } from "./wasm.js";

/** A level after some moves, from {@link play}. It never changes: to undo, keep the game from before. */
export class Game {
  /** The moves so far, and their cost. */
  declare readonly moves: string;
  declare readonly cost: number;
  declare readonly won: boolean;
  /** Why the last call to `move` met an illegal move, if it did. Play has stopped before that one. */
  declare readonly refusal: string | null;
  declare readonly legalMoves: readonly string[];
  /** The cell of the player, or of the lead piece. */
  declare readonly position: Cell;
  /** The cells of each move so far. */
  declare readonly history: readonly Move[];
  /** The grid as it now stands. The `start`, or the `marks` of the pieces, have moved. */
  declare readonly grid: StoredGrid;

  readonly #level: Level;

  /** @internal */
  constructor(level: Level, before: string, moves: string) {
    this.#level = level;
    Object.freeze(
      Object.assign(
        this,
        answer(() => level.compiled.play(before, moves)),
      ),
    );
  }

  /** The game after one more move, or several: `"r"`, `"up"`, `"ne"`, `"A left"`. It makes no search. */
  move(moves: string | readonly string[]): Game {
    return new Game(this.#level, this.moves, wordsOf("a move", moves));
  }

  /** The best next moves: none if it is won, and `null` if it can no longer be. It takes some searches. */
  hint(): string[] | null {
    return hint(this.#level, this.moves);
  }
}

/**
 * Starts a game, for someone to play under the level's own rule.
 *
 * @example play("S.#\n..G", { rule: "roll" }).move("right").position // [0, 1]
 */
export function play(maze: Maze, options: LevelOptions = {}): Game {
  return new Game(levelOf(maze, options, glue.Takes.Play), "", "");
}
