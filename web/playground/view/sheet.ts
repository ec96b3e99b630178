import type { Cell } from "mazeroll";
import type { Geometry, Point } from "./geometry.js";
import { paintSymbol, type SymbolName } from "./symbols.js";
import { palette, type Ink } from "./theme.js";

/** The part of a board that is on a canvas, to be painted in cells. */
export class Sheet {
  readonly pen: CanvasRenderingContext2D;
  readonly geometry: Geometry;
  /** CSS pixels to a cell. */
  readonly scale: number;
  /** The cells in view lie between these, both included. */
  readonly first: Cell;
  readonly last: Cell;

  /** Clears the canvas. `origin` is where the board's corner lies on it, in CSS pixels. */
  constructor(
    pen: CanvasRenderingContext2D,
    geometry: Geometry,
    scale: number,
    [x, y]: Point,
    density: number,
  ) {
    [this.pen, this.geometry, this.scale] = [pen, geometry, scale];
    const { width, height } = pen.canvas;
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    pen.setTransform(scale * density, 0, 0, scale * density, x * density, y * density);
    pen.lineCap = pen.lineJoin = "round";
    const [top, left] = geometry.cellAt([-x / scale, -y / scale]);
    const [bottom, right] = geometry.cellAt([
      (width / density - x) / scale,
      (height / density - y) / scale,
    ]);
    this.first = [Math.max(0, top - 1), Math.max(0, left - 1)];
    this.last = [Math.min(geometry.rows - 1, bottom + 1), Math.min(geometry.cols - 1, right + 1)];
  }

  shows([row, col]: Cell): boolean {
    return (
      row >= this.first[0] && row <= this.last[0] && col >= this.first[1] && col <= this.last[1]
    );
  }

  eachCell(visit: (cell: Cell) => void): void {
    for (let row = this.first[0]; row <= this.last[0]; row++) {
      for (let col = this.first[1]; col <= this.last[1]; col++) visit([row, col]);
    }
  }

  /** A length in cells, which is never less than so many pixels. */
  atLeast(cells: number, pixels: number): number {
    return Math.max(cells, pixels / this.scale);
  }

  symbol(name: SymbolName, cell: Cell, text = "", leastPixels = 0): void {
    const size = this.atLeast(1, leastPixels);
    if (this.shows(cell)) {
      paintSymbol(
        this.pen,
        name,
        this.geometry.center(cell),
        size * this.scale < 14 ? "" : text,
        size,
      );
    }
  }

  fill(ink: Ink, trace: (path: CanvasPath) => void): void {
    this.pen.beginPath();
    trace(this.pen);
    this.pen.fillStyle = palette()[ink];
    this.pen.fill();
  }

  /** `dashes` are in widths of the line. */
  stroke(
    ink: Ink,
    width: number,
    trace: (path: CanvasPath) => void,
    dashes: readonly number[] = [],
  ): void {
    this.pen.beginPath();
    trace(this.pen);
    this.pen.strokeStyle = palette()[ink];
    this.pen.lineWidth = width;
    this.pen.setLineDash(dashes.map((length) => length * width));
    this.pen.stroke();
    this.pen.setLineDash([]);
  }
}

export function line(path: CanvasPath, from: Point, to: Point): void {
  path.moveTo(...from);
  path.lineTo(...to);
}
