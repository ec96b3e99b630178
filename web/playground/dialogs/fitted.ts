import type { Fit, StoredLevel } from "mazeroll";
import { element } from "../page/dom.js";
import { Geometry } from "../view/geometry.js";
import { line, Sheet } from "../view/sheet.js";

const LONGEST_SIDE = 420;
const DENSITY = 2;
/** It shows on black, on white and in either theme. */
const OVERLAY = "#ff2d95";

/** A picture with the cells that were found drawn over it, or `undefined` if the browser cannot show it. */
export async function fittedPicture(
  file: Blob,
  level: StoredLevel,
  fit: Fit,
): Promise<HTMLElement | undefined> {
  // In an `img`, an SVG runs no script and loads nothing.
  const image = element("img", {
    src: URL.createObjectURL(file),
    alt: "The picture, with the grid that was fitted to it",
  });
  const [{ status }] = await Promise.allSettled([image.decode()]);
  URL.revokeObjectURL(image.src);
  if (status === "rejected") return undefined;

  const shrink = LONGEST_SIDE / Math.max(image.naturalWidth, image.naturalHeight);
  const [width, height] = [image.naturalWidth * shrink, image.naturalHeight * shrink];
  image.width = width;
  const canvas = element("canvas", { width: width * DENSITY, height: height * DENSITY });
  const [pen, geometry] = [canvas.getContext("2d"), new Geometry(level)];
  if (!pen) return undefined;
  const [across, down] = [
    (fit.width * width) / geometry.cols,
    (fit.height * height) / geometry.rows,
  ];
  const sheet = new Sheet(
    pen,
    geometry,
    Math.min(across, down),
    [fit.left * width, fit.top * height],
    DENSITY,
  );
  // The cells of a stretched picture are no squares.
  pen.scale(across / sheet.scale, down / sheet.scale);
  paintFit(sheet, level);
  return element("span", { className: "picture" }, image, canvas);
}

/** A line between all cells, and a dot on each wall. */
function paintFit(sheet: Sheet, { grid }: StoredLevel): void {
  const {
    pen,
    geometry: { rows, cols },
  } = sheet;
  pen.strokeStyle = pen.fillStyle = OVERLAY;
  pen.lineWidth = Math.min(1 / sheet.scale, 0.08);
  pen.beginPath();
  for (let row = 0; row <= rows; row++) line(pen, [0, row], [cols, row]);
  for (let col = 0; col <= cols; col++) line(pen, [col, 0], [col, rows]);
  pen.stroke();
  const dot = (x: number, y: number): void => pen.fillRect(x + 0.37, y + 0.37, 0.26, 0.26);
  for (const [row, tiles] of grid.tiles.entries()) {
    for (const { index } of tiles.matchAll(/#/g)) dot(index, row);
  }
  for (const [a, b] of grid.thin_walls) dot((a[1] + b[1]) / 2, (a[0] + b[0]) / 2);
  for (const goal of grid.goals) sheet.symbol("goal", goal, "", 18);
  if (grid.start) sheet.symbol("start", grid.start, "S", 18);
}
