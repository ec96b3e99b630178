// One move, on its way across the screen.

import type { Cell, Move, StoredLevel } from "mazeroll";
import { END_PIXELS, paintGround, paintTop } from "../view/board.js";
import { areNeighbours, between, type Point } from "../view/geometry.js";
import type { Sheet } from "../view/sheet.js";
import { paintSymbol } from "../view/symbols.js";
import { isSame, withGrid } from "../work/level.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Slide {
  readonly #begun = performance.now();
  readonly #milliseconds: number;
  readonly #move: Move;
  /** The level before the move, without what moves. */
  readonly #rest: StoredLevel;
  readonly #piece: string | undefined;

  constructor(before: StoredLevel, move: Move) {
    const { start, marks, props = [] } = before.grid;
    const [from, crate] = [move.cells[0] as Cell, move.pushed[0]];
    this.#move = move;
    this.#milliseconds = stillness.matches
      ? 0
      : 85 * Math.sqrt(Math.max(move.cells.length, move.pushed.length));
    this.#piece = start ? undefined : marks.find(([at]) => isSame(at, from))?.[1];
    this.#rest = withGrid(before, {
      start: null,
      marks: marks.filter(([at]) => !isSame(from, at)),
      props: props.filter(([at, prop]) => prop !== "Crate" || !isSame(crate, at)),
    });
  }

  get isOver(): boolean {
    return performance.now() - this.#begun >= this.#milliseconds;
  }

  paint(sheet: Sheet, paintTrail: () => void): void {
    const time = Math.min(1, (performance.now() - this.#begun) / this.#milliseconds);
    const along = (cells: readonly Cell[]): Point => {
      const place = time * (2 - time) * (cells.length - 1);
      const from = sheet.geometry.center(cells[Math.floor(place)] as Cell);
      const to = sheet.geometry.center(cells[Math.ceil(place)] as Cell);
      return areNeighbours(from, to) ? between(from, to, place % 1) : to;
    };
    paintGround(sheet, this.#rest);
    paintTrail();
    paintTop(sheet, this.#rest);
    if (this.#move.pushed.length > 0) paintSymbol(sheet.pen, "Crate", along(this.#move.pushed));
    paintSymbol(
      sheet.pen,
      this.#piece ? "mark" : "start",
      along(this.#move.cells),
      this.#piece ?? "S",
      sheet.atLeast(1, END_PIXELS),
    );
  }
}
