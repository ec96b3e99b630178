// The canvas: what part of the board it shows, and the pointers on it.

import type { Cell, StoredLevel } from "mazeroll";
import { between, distance, Geometry, type Point } from "./geometry.js";
import { Sheet } from "./sheet.js";
import { themed } from "./theme.js";

const MARGIN = 16;
const LARGEST_FITTED_CELL = 76;
const LARGEST_CELL = 160;

/** One pointer, from when it goes down. Its points are on the board, in cells. */
export interface Drag {
  move?(point: Point): void;
  end?(point: Point): void;
  /** A second finger has turned it into a pinch, or the browser has taken it. */
  cancel?(): void;
}

/** What the stage shows, and where its input goes. */
export interface Scene {
  paint(sheet: Sheet): void;
  press?(point: Point, event: PointerEvent): Drag | undefined;
  hover?(point: Point | undefined): void;
}

export class Stage {
  readonly canvas: HTMLCanvasElement;
  geometry: Geometry;
  scene: Scene | undefined;
  /** Above 1, the board may be larger than the canvas. */
  #zoom = 1;
  /** The point of the board in the middle of the canvas, in shares of the board. */
  #focus: Point = [0.5, 0.5];
  #size: Point = [1, 1];
  #isStale = false;
  #drag: Drag | undefined;
  /** Where each pointer that is down is on the canvas. */
  readonly #pointers = new Map<number, Point>();

  constructor(canvas: HTMLCanvasElement, level: StoredLevel) {
    this.canvas = canvas;
    this.geometry = new Geometry(level);
    new ResizeObserver(() => {
      this.#size = [canvas.clientWidth, canvas.clientHeight];
      this.redraw();
    }).observe(canvas);
    themed(() => this.redraw());
    canvas.onpointerdown = (event) => this.#press(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#release(event);
    canvas.onpointerleave = () => this.scene?.hover?.(undefined);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("wheel", (event) => this.#turnWheel(event), { passive: false });
  }

  /** CSS pixels to a cell. */
  get scale(): number {
    const [[width, height], [across, down]] = [this.#size, this.geometry.extent];
    const fitted = Math.min(
      (width - 2 * MARGIN) / across,
      (height - 2 * MARGIN) / down,
      LARGEST_FITTED_CELL,
    );
    return Math.max(fitted, 1e-4) * this.#zoom;
  }

  show(level: StoredLevel): void {
    const before = this.geometry;
    this.geometry = new Geometry(level);
    if (distance(before.extent, this.geometry.extent) > 0) this.fit();
    this.redraw();
  }

  redraw(): void {
    if (this.#isStale) return;
    this.#isStale = true;
    requestAnimationFrame(() => {
      this.#isStale = false;
      const [width = 1, height = 1] = this.#size.map((side) => Math.round(side * devicePixelRatio));
      if (this.canvas.width !== width || this.canvas.height !== height) {
        Object.assign(this.canvas, { width, height });
      }
      const pen = this.canvas.getContext("2d");
      if (pen) {
        this.scene?.paint(
          new Sheet(pen, this.geometry, this.scale, this.#origin, devicePixelRatio),
        );
      }
    });
  }

  fit(): void {
    this.#zoom = 1;
    this.#pan([0, 0]);
  }

  /** The point `about`, which is on the canvas, stays where it is. */
  zoom(factor: number, about: Point = between([0, 0], this.#size, 0.5)): void {
    const point = this.#toBoard(about);
    this.#zoom = Math.max(1, this.#zoom * Math.min(factor, LARGEST_CELL / this.scale));
    const now = this.#toCanvas(point);
    this.#pan([about[0] - now[0], about[1] - now[1]]);
  }

  /** Pans as little as will bring a cell into view. */
  reveal(cell: Cell): void {
    const at = this.#toCanvas(this.geometry.center(cell));
    const shortfall = (axis: 0 | 1): number => {
      const room = Math.min(1.5 * this.scale, this.#size[axis] / 2);
      return Math.min(Math.max(at[axis], room), this.#size[axis] - room) - at[axis];
    };
    this.#pan([shortfall(0), shortfall(1)]);
  }

  #pan(pixels: Point): void {
    const along = (axis: 0 | 1): number => {
      const board = this.geometry.extent[axis] * this.scale;
      const least = Math.min(0.5, (this.#size[axis] / 2 - MARGIN) / board);
      return Math.min(Math.max(this.#focus[axis] - pixels[axis] / board, least), 1 - least);
    };
    this.#focus = [along(0), along(1)];
    this.redraw();
  }

  get #origin(): Point {
    const along = (axis: 0 | 1): number =>
      this.#size[axis] / 2 - this.#focus[axis] * this.geometry.extent[axis] * this.scale;
    return [along(0), along(1)];
  }

  #toBoard([x, y]: Point): Point {
    return [(x - this.#origin[0]) / this.scale, (y - this.#origin[1]) / this.scale];
  }

  #toCanvas([x, y]: Point): Point {
    return [this.#origin[0] + x * this.scale, this.#origin[1] + y * this.scale];
  }

  #press(event: PointerEvent): void {
    const at: Point = [event.offsetX, event.offsetY];
    // A field must hand in what was typed, before a stroke has it filled anew.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    this.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, at);
    this.#drag?.cancel?.();
    const pans = this.#pointers.size > 1 || event.button === 1;
    this.#drag = pans ? undefined : this.scene?.press?.(this.#toBoard(at), event);
  }

  #move(event: PointerEvent): void {
    const [at, before] = [
      [event.offsetX, event.offsetY] as const,
      this.#pointers.get(event.pointerId),
    ];
    if (event.pointerType !== "touch") this.scene?.hover?.(this.#toBoard(at));
    if (!before) return;
    this.#pointers.set(event.pointerId, at);
    if (this.#drag) return this.#drag.move?.(this.#toBoard(at));
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other && distance(before, other) > 0) {
      this.zoom(distance(at, other) / distance(before, other), between(at, other, 0.5));
    }
    this.#pan([
      (at[0] - before[0]) / this.#pointers.size,
      (at[1] - before[1]) / this.#pointers.size,
    ]);
  }

  #release(event: PointerEvent): void {
    this.#pointers.delete(event.pointerId);
    if (event.type === "pointerup") {
      this.#drag?.end?.(this.#toBoard([event.offsetX, event.offsetY]));
    } else this.#drag?.cancel?.();
    this.#drag = undefined;
  }

  #turnWheel(event: WheelEvent): void {
    // A pinch on a trackpad comes as a wheel with Ctrl.
    if (event.ctrlKey || event.metaKey) {
      this.zoom(Math.exp((-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 25)) / 100), [
        event.offsetX,
        event.offsetY,
      ]);
    } else if (this.#zoom > 1) this.#pan([-event.deltaX, -event.deltaY]);
    else return;
    event.preventDefault();
  }
}
