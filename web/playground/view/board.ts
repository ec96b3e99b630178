// Paints a level.

import type { StoredLevel } from "mazeroll";
import { element } from "../page/dom.js";
import { kindOf, letterOf, optionOf, pieceGoalsOf, tileAt, weightsOf } from "../work/level.js";
import { between, distance, Geometry } from "./geometry.js";
import { line, Sheet } from "./sheet.js";
import { paintText, type SymbolName } from "./symbols.js";
import { palette } from "./theme.js";

/** The ends can be found on a board of any size. */
export const END_PIXELS = 18;

/** All that a route runs over. */
export function paintGround(sheet: Sheet, level: StoredLevel): void {
  const { tiles, goals, props = [] } = level.grid;
  paintFloor(sheet);
  paintWeights(sheet, level);
  paintWalls(sheet, level);
  for (let row = sheet.first[0]; row <= sheet.last[0]; row++) {
    for (const { 0: tile, index } of (tiles[row] ?? "").matchAll(/[^.#]/g)) {
      sheet.symbol(tile as SymbolName, [row, index]);
    }
  }
  paintFrame(sheet, optionOf(level, "wrap"));
  // What lies in the floor goes under the rest.
  const isFlat = (kind: string): number => Number(kind === "Crack" || kind === "Target");
  for (const [cell, prop] of props.toSorted(
    (a, b) => isFlat(kindOf(b[1])) - isFlat(kindOf(a[1])),
  )) {
    if (prop !== "Crate") sheet.symbol(kindOf(prop), cell, letterOf(prop));
  }
  for (const [cell, prop] of props) if (prop === "Crate") sheet.symbol("Crate", cell);
  for (const [cell, name] of pieceGoalsOf(level)) sheet.symbol("goal", cell, name, END_PIXELS);
  for (const goal of goals) sheet.symbol("goal", goal, "", END_PIXELS);
}

/** What a route must not hide: the player, the pieces and the numbers of portals. */
export function paintTop(sheet: Sheet, level: StoredLevel): void {
  const { start, marks, portals } = level.grid;
  const size = Number(optionOf(level, "unit-size"));
  for (const [index, pair] of portals.entries()) {
    for (const end of pair) sheet.symbol("portal", end, String(index + 1));
  }
  for (const [cell, name] of marks) sheet.symbol("mark", cell, name);
  if (start && size) {
    sheet.stroke(
      "route",
      sheet.atLeast(0.06, 1),
      (path) => path.rect(start[1], start[0], size, size),
      [2, 2],
    );
  }
  if (start) sheet.symbol("start", start, "S", END_PIXELS);
}

function paintFloor(sheet: Sheet): void {
  const { geometry, first, last } = sheet;
  const [width, height] = geometry.extent;
  const hexagons = (path: CanvasPath): void =>
    sheet.eachCell((cell) => geometry.outline(path, cell));
  // Thousands of small hexagons take longer than a frame, and show little.
  const hasShapes = geometry.shifted !== null && sheet.scale >= 14;
  sheet.fill("floor", hasShapes ? hexagons : (path) => path.rect(0, 0, width, height));
  if (geometry.shifted ? !hasShapes : sheet.scale < 5) return;
  const rulings = (path: CanvasPath): void => {
    for (let row = first[0]; row <= last[0]; row++) line(path, [0, row], [width, row]);
    for (let col = first[1]; col <= last[1]; col++) line(path, [col, 0], [col, height]);
  };
  sheet.stroke("ruling", 1 / sheet.scale, geometry.shifted ? hexagons : rulings);
}

function paintWeights(sheet: Sheet, level: StoredLevel): void {
  const weights = weightsOf(level);
  if (!weights) return;
  sheet.eachCell((cell) => {
    const weight = weights[cell[0]]?.[cell[1]] ?? 1;
    if (weight === 1 || tileAt(level.grid, cell) === "#") return;
    sheet.pen.globalAlpha = Math.min(0.6, 0.14 * Math.log2(weight + 1));
    sheet.fill("mud", (path) => sheet.geometry.outline(path, cell));
    sheet.pen.globalAlpha = 1;
    const [x, y] = sheet.geometry.center(cell);
    if (sheet.scale >= 18) paintText(sheet.pen, String(weight), [x - 0.22, y + 0.24], 0.28, "ink");
  });
}

function paintWalls(sheet: Sheet, { grid }: StoredLevel): void {
  const { geometry, first, last, pen } = sheet;
  pen.fillStyle = palette().wall;
  // Edges on whole pixels leave no seams between rows, and are far quicker than one large path.
  const { a: pixels, e: left, f: top } = pen.getTransform();
  const snap = (cells: number, origin: number): number =>
    (Math.round(origin + cells * pixels) - origin) / pixels;
  for (let row = first[0]; row <= last[0]; row++) {
    const runs = (grid.tiles[row] ?? "")
      .slice(0, last[1] + 1)
      .matchAll(geometry.shifted ? /#/g : /#+/g);
    if (geometry.shifted) {
      sheet.fill("wall", (path) => {
        for (const { index } of runs) geometry.outline(path, [row, index]);
      });
      continue;
    }
    for (const { 0: run, index } of runs) {
      const [x, y] = [snap(index, left), snap(row, top)];
      pen.fillRect(x, y, snap(index + run.length, left) - x, snap(row + 1, top) - y);
    }
  }
  sheet.stroke("wall", sheet.atLeast(0.13, 1), (path) => {
    for (const [a, b] of grid.thin_walls.filter(([a]) => sheet.shows(a))) {
      const [from, to] = [geometry.center(a), geometry.center(b)];
      const [x, y] = between(from, to, 0.5);
      const half = geometry.side / 2 / distance(from, to);
      const [right, down] = [(from[1] - to[1]) * half, (to[0] - from[0]) * half];
      line(path, [x - right, y - down], [x + right, y + down]);
    }
  });
}

/** An edge that wraps is dashed. */
function paintFrame(sheet: Sheet, wrap: string): void {
  if (sheet.geometry.shifted) return;
  const thickness = Math.min(sheet.atLeast(0.1, 2), 6 / sheet.scale);
  const [width, height] = sheet.geometry.extent;
  // It overlaps the board by a pixel, so that no seam shows beside a wall.
  const out = thickness / 2 - 1 / sheet.scale;
  const [near, right, bottom] = [-out, width + out, height + out];
  const dashes = (edges: string): number[] => (wrap === edges || wrap === "both" ? [1, 3] : []);
  sheet.stroke(
    "wall",
    thickness,
    (path) => [near, right].forEach((x) => line(path, [x, near], [x, bottom])),
    dashes("left-right"),
  );
  sheet.stroke(
    "wall",
    thickness,
    (path) => [near, bottom].forEach((y) => line(path, [near, y], [right, y])),
    dashes("top-bottom"),
  );
}

export function thumbnail(level: StoredLevel): HTMLCanvasElement {
  const [width, height, margin, density] = [200, 140, 8, 2];
  const canvas = element("canvas", {
    width: width * density,
    height: height * density,
    ariaHidden: "true",
  });
  const [pen, geometry] = [canvas.getContext("2d"), new Geometry(level)];
  const [across, down] = geometry.extent;
  const scale = Math.min((width - 2 * margin) / across, (height - 2 * margin) / down, 32);
  if (pen) {
    const sheet = new Sheet(
      pen,
      geometry,
      scale,
      [(width - across * scale) / 2, (height - down * scale) / 2],
      density,
    );
    paintGround(sheet, level);
    paintTop(sheet, level);
  }
  return canvas;
}
