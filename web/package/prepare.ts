import { alive, asking } from "./level.js";
import type { Cell, LevelOptions, Maze } from "./options.js";
import type { Solution } from "./results.js";
import { answer, glue, guarded, solutionOf, toJson } from "./wasm.js";

/** A map from {@link prepare}. Its answers are exact, and `null` where there is no route. */
export class Prepared {
  #compiled: glue.Prepared | null;

  /** @internal */
  constructor(compiled: glue.Prepared) {
    this.#compiled = compiled;
  }

  distance(start: Cell, goal: Cell): number | null {
    return answer(() => alive(this.#compiled, "map").distance(toJson({ start, goal })));
  }

  route(start: Cell, goal: Cell): Solution | null {
    return solutionOf(guarded(() => alive(this.#compiled, "map").route(toJson({ start, goal }))));
  }

  /** Gives its memory back now. Otherwise the garbage collector does, once the event loop turns. */
  free(): void {
    this.#compiled?.free();
    this.#compiled = null;
  }
}

/**
 * Prepares a map that never changes for thousands of routes. That can take seconds on a million
 * cells; for fewer routes, `read` it and `solve` with a `start` and a `goal`. It refuses a puzzle,
 * `alphabetical`, and `goalStops` for a ball.
 */
export function prepare(maze: Maze, options: LevelOptions = {}): Prepared {
  return new Prepared(asking(maze, options, glue.Takes.Play, (level) => level.prepare()));
}
