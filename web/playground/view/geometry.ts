import type { Cell, StoredLevel } from "mazeroll";
import { optionOf, sizeOf } from "../work/level.js";

/** In cells, from the top left corner of the board. */
export type Point = readonly [x: number, y: number];

/** From the middle of a hexagon to a corner, where opposite sides lie 1 apart. */
const RADIUS = 1 / Math.sqrt(3);
/** Between two lines of hexagons. */
const PITCH = 1.5 * RADIUS;

export function between([x, y]: Point, [toX, toY]: Point, share: number): Point {
  return [x + (toX - x) * share, y + (toY - y) * share];
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function areNeighbours(a: Point, b: Point): boolean {
  return distance(a, b) < 1.5;
}

/** Where the cells of a level lie on the screen. */
export class Geometry {
  readonly rows: number;
  readonly cols: number;
  /** Which lines of hexagons are shifted, or `null` for squares. */
  readonly shifted: "rows" | "cols" | null;
  readonly #parity: number;
  readonly #wrap: string;

  constructor(level: StoredLevel) {
    const layout = optionOf(level, "hex-layout");
    [this.rows, this.cols] = sizeOf(level.grid);
    this.shifted = layout ? (layout.endsWith("r") ? "rows" : "cols") : null;
    this.#parity = layout.startsWith("odd") ? 1 : 0;
    this.#wrap = optionOf(level, "wrap");
  }

  /**
   * The way from one cell of a route to the next: one stretch between neighbours, one out and one in
   * again across an edge that wraps, and none through a portal.
   */
  stretches(a: Cell, b: Cell): [Point, Point][] {
    const [from, to] = [this.center(a), this.center(b)];
    if (areNeighbours(from, to)) return [[from, to]];
    const shortest = (offset: number, length: number, edges: string): number =>
      this.#wrap === edges || this.#wrap === "both"
        ? offset - length * Math.round(offset / length)
        : offset;
    const [x, y] = [
      shortest(to[0] - from[0], this.cols, "left-right"),
      shortest(to[1] - from[1], this.rows, "top-bottom"),
    ];
    if (!areNeighbours([0, 0], [x, y])) return [];
    return [
      [from, [from[0] + 0.6 * x, from[1] + 0.6 * y]],
      [[to[0] - 0.6 * x, to[1] - 0.6 * y], to],
    ];
  }

  get extent(): Point {
    const depth = (lines: number): number => 2 * RADIUS + (lines - 1) * PITCH;
    if (this.shifted === "rows") return [this.cols + 0.5, depth(this.rows)];
    return this.shifted ? [depth(this.cols), this.rows + 0.5] : [this.cols, this.rows];
  }

  /** The length of the edge between two cells. */
  get side(): number {
    return this.shifted ? RADIUS : 1;
  }

  center([row, col]: Cell): Point {
    const along = (index: number, line: number): number =>
      index + ((line & 1) === this.#parity ? 1 : 0.5);
    if (this.shifted === "rows") return [along(col, row), RADIUS + row * PITCH];
    return this.shifted ? [RADIUS + col * PITCH, along(row, col)] : [col + 0.5, row + 0.5];
  }

  /** It may lie outside the grid. */
  cellAt(point: Point): Cell {
    const row = Math.floor(point[1] / (this.shifted === "rows" ? PITCH : 1));
    const col = Math.floor(point[0] / (this.shifted === "cols" ? PITCH : 1));
    if (!this.shifted) return [row, col];
    return this.nearest(
      point,
      [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right): Cell => [row + down, col + right])),
    );
  }

  nearest(point: Point, cells: readonly Cell[]): Cell {
    return cells.reduce((a, b) =>
      distance(this.center(b), point) < distance(this.center(a), point) ? b : a,
    );
  }

  /** Adds the outline of a cell to a path. */
  outline(path: CanvasPath, cell: Cell): void {
    const [x, y] = this.center(cell);
    if (!this.shifted) return path.rect(x - 0.5, y - 0.5, 1, 1);
    // It comes back to its first corner, since `closePath` takes time for the whole path so far.
    for (let corner = 0; corner <= 6; corner++) {
      const angle = ((corner + (this.shifted === "rows" ? 0.5 : 0)) * Math.PI) / 3;
      path[corner === 0 ? "moveTo" : "lineTo"](
        x + RADIUS * Math.cos(angle),
        y + RADIUS * Math.sin(angle),
      );
    }
  }
}
