import type { Cell, StoredLevel } from "mazeroll";
import type { Desk, Mode } from "../page/desk.js";
import { find, speak } from "../page/dom.js";
import { paintGround, paintTop } from "../view/board.js";
import { between, distance, type Point } from "../view/geometry.js";
import type { Sheet } from "../view/sheet.js";
import type { Drag } from "../view/stage.js";
import { SIDES, WAYS } from "../view/ways.js";
import { hasThinWall, joinPortals, removePortal, setThinWall } from "../work/edits.js";
import { isInside, isSame, sizeOf } from "../work/level.js";
import { describe, ERASER, PORTAL, THIN_WALL, type Brush } from "./brushes.js";
import { Palette } from "./palette.js";
import { Report } from "./report.js";
import { Rules } from "./rules.js";

/** What a stroke does at each point that it passes. */
type Dab = (level: StoredLevel, point: Point) => StoredLevel;

const step = ([row, col]: Cell, [down, right]: Cell): Cell => [row + down, col + right];

export class Edit implements Mode {
  readonly #desk: Desk;
  readonly #palette = new Palette(() => this.#awaitTwin(undefined));
  readonly #report: Report;
  readonly #rules: Rules;
  #cursor: Cell = [0, 0];
  #hovered: Point | undefined;
  /** The first cell of a portal, until its twin is chosen. */
  #lonePortal: Cell | undefined;

  constructor(desk: Desk) {
    this.#desk = desk;
    this.#report = new Report(desk);
    this.#rules = new Rules(desk);
    for (const type of ["focus", "blur"]) {
      desk.stage.canvas.addEventListener(type, () => desk.stage.redraw());
    }
  }

  refresh(): void {
    const [rows, cols] = sizeOf(this.#desk.history.level.grid);
    this.#cursor = [Math.min(this.#cursor[0], rows - 1), Math.min(this.#cursor[1], cols - 1)];
    this.#lonePortal = undefined;
    this.#rules.refresh();
    this.#report.refresh();
    this.hover(this.#hovered);
  }

  paint(sheet: Sheet): void {
    const {
      history: { level },
      stage,
    } = this.#desk;
    paintGround(sheet, level);
    this.#report.paint(sheet);
    paintTop(sheet, level);
    if (this.#lonePortal) sheet.symbol("portal", this.#lonePortal, "?");
    const hovered = this.#hovered && sheet.geometry.cellAt(this.#hovered);
    if (hovered && isInside(level.grid, hovered)) {
      sheet.stroke("route", 1.5 / sheet.scale, (path) => sheet.geometry.outline(path, hovered));
    }
    if (!stage.canvas.matches(":focus-visible")) return;
    for (const [ink, pixels] of [
      ["paper", 6],
      ["ink", 3],
    ] as const) {
      sheet.stroke(ink, pixels / sheet.scale, (path) => sheet.geometry.outline(path, this.#cursor));
    }
  }

  hover(point: Point | undefined): void {
    const {
      history: { level },
      stage,
    } = this.#desk;
    const cell = point && stage.geometry.cellAt(point);
    const isNew = cell
      ? !isSame(this.#hovered && stage.geometry.cellAt(this.#hovered), cell)
      : this.#hovered;
    this.#hovered = point;
    find("span", "cell").textContent =
      cell && isInside(level.grid, cell) ? describe(level, cell) : "";
    if (isNew) stage.redraw();
  }

  press(first: Point, event: PointerEvent): Drag | undefined {
    const { history, stage } = this.#desk;
    const { brush } = this.#palette;
    const [cell, erases] = [stage.geometry.cellAt(first), event.button === 2];
    if (!isInside(history.level.grid, cell)) return undefined;
    this.#cursor = cell;
    if (brush === PORTAL && !erases) return { end: () => this.#placePortal(cell) };
    const dab =
      brush === THIN_WALL
        ? this.#thinWalls(first, erases)
        : this.#cells(erases ? ERASER : brush, cell);
    if (!dab) return undefined;

    const stroke = {};
    let [last, level] = [first, dab(history.level, first)];
    history.edit(level, stroke);
    const move = (point: Point): void => {
      // An undo, say, has ended the stroke.
      if (level !== history.level) return;
      // A quick hand skips cells between two events.
      const dabs = Math.ceil(4 * distance(last, point));

      for (let count = 1; count <= dabs; count++) {
        level = dab(level, between(last, point, count / dabs));
      }
      history.edit(level, stroke);
      last = point;
    };
    return { move, cancel: () => history.abandon(stroke) };
  }

  key(event: KeyboardEvent): boolean {
    const { history, stage } = this.#desk;
    const { brush } = this.#palette;
    if (event.target !== stage.canvas || event.ctrlKey || event.metaKey) return false;
    const [from, way] = [this.#cursor, SIDES.find((it) => it.keys[0] === event.key)];
    const to = step(from, way?.offset ?? [0, 0]);
    if (way && event.shiftKey && brush === THIN_WALL) {
      history.edit(setThinWall(history.level, from, to, !hasThinWall(history.level, from, to)));
    } else if (way) {
      if (isInside(history.level.grid, to)) this.#cursor = to;
      if (event.shiftKey) this.#paintAtCursor(brush, true);
    } else if (event.key === " " || event.key === "Enter") {
      if (brush === PORTAL) this.#placePortal(from);
      else this.#paintAtCursor(brush);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      this.#paintAtCursor(ERASER);
    } else {
      return false;
    }
    stage.reveal(this.#cursor);
    const walled = SIDES.filter((it) =>
      hasThinWall(history.level, this.#cursor, step(this.#cursor, it.offset)),
    );
    const words = [
      describe(history.level, this.#cursor),
      ...walled.map((it) => `thin wall ${it.word}`),
    ].join(", ");
    find("span", "cell").textContent = words;
    speak(words);
    return true;
  }

  #paintAtCursor(brush: Brush, isThere?: boolean): void {
    const { history, stage } = this.#desk;
    const dab = this.#cells(brush, this.#cursor, isThere);
    if (dab) history.edit(dab(history.level, stage.geometry.center(this.#cursor)));
  }

  #cells(brush: Brush, first: Cell, isThere?: boolean): Dab | undefined {
    const [{ history, stage }, { setting }] = [this.#desk, this.#palette];
    if (!setting) return undefined;
    const adds = isThere ?? !brush.isOn?.(history.level, first, setting);
    let last: Cell | undefined;
    return (level, point) => {
      const cell = stage.geometry.cellAt(point);
      if (isSame(last, cell) || !isInside(level.grid, cell)) return level;
      last = cell;
      return brush.paint?.(level, cell, adds, setting) ?? level;
    };
  }

  #thinWalls(first: Point, erases: boolean): Dab {
    const {
      history,
      stage: { geometry },
    } = this.#desk;
    const edgeAt = (point: Point): [Cell, Cell] => {
      const cell = geometry.cellAt(point);
      const around = (geometry.shifted ? WAYS : SIDES).map((it) => step(cell, it.offset));
      return [cell, geometry.nearest(point, around)];
    };
    const adds = !erases && !hasThinWall(history.level, ...edgeAt(first));
    return (level, point) => {
      const [a, b] = edgeAt(point);
      // Near a corner, a stroke along one line would catch those that cross it.
      const isClear =
        point === first ||
        distance(point, between(geometry.center(a), geometry.center(b), 0.5)) < 0.28;
      // A hexagon has two more sides, on which no wall can stand.
      const isSide = a[0] === b[0] || a[1] === b[1];
      return isClear && isSide && isInside(level.grid, a) ? setThinWall(level, a, b, adds) : level;
    };
  }

  #placePortal(cell: Cell): void {
    const [{ history }, twin] = [this.#desk, this.#lonePortal];
    if (twin && !isSame(twin, cell)) history.edit(joinPortals(history.level, twin, cell));
    else if (history.level.grid.portals.flat().some((end) => isSame(end, cell))) {
      history.edit(removePortal(history.level, cell));
    } else this.#awaitTwin(twin ? undefined : cell);
  }

  #awaitTwin(cell: Cell | undefined): void {
    this.#lonePortal = cell;
    this.#desk.stage.redraw();
  }
}
