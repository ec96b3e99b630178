// How each thing looks. Each has a shape of its own, so that no colour has to be seen.

import type { Point } from "./geometry.js";
import { palette, themed, type Ink } from "./theme.js";

/** An SVG path in hundredths of a cell from its middle; it is filled, or else drawn so wide. */
type Layer = readonly [path: string, ink: Ink, width?: number];

interface Look {
  layers: Layer[];
  /** For its letter or number, with where that stands and how tall it is. */
  text?: readonly [ink: Ink, x: number, y: number, size: number];
}

const disc = (radius: number, x = 0, y = 0): string =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
const square = (half: number): string => `M${-half} ${-half}H${half}V${half}H${-half}Z`;
const stroked = (path: string, ink: Ink, width: number): Look => ({ layers: [[path, ink, width]] });
const mirror = (path: string): Look => ({
  layers: [
    [path, "mirror", 17],
    [path, "snow", 5],
  ],
});
const BARS = [-33, -11, 11, 33];
const DIAMOND = "M0-46L46 0L0 46L-46 0Z";
const KEY = "M4 4L36 36M36 36l-11 9M24 24l-10 9";

const LOOKS = {
  "#": { layers: [[square(50), "wall"]] },
  _: {
    layers: [
      [square(43), "sand"],
      [
        [
          [-22, -20],
          [20, -24],
          [0, 0],
          [-24, 22],
          [22, 20],
        ]
          .map(([x, y]) => disc(4.5, x, y))
          .join(""),
        "tile",
      ],
    ],
  },
  O: {
    layers: [
      [disc(38), "pit"],
      [disc(38), "tile", 5],
      ["M-22 4A23 23 0 0 0 4 23", "tile", 4],
    ],
  },
  "^": stroked("M-22 0L0-22L22 0M-22 24L0 2L22 24", "tile", 9),
  v: stroked("M-22 0L0 22L22 0M-22-24L0-2L22-24", "tile", 9),
  "<": stroked("M0-22L-22 0L0 22M24-22L2 0L24 22", "tile", 9),
  ">": stroked("M0-22L22 0L0 22M-24-22L-2 0L-24 22", "tile", 9),
  "/": mirror("M-32 32L32-32"),
  "\\": mirror("M-32-32L32 32"),
  portal: {
    layers: [
      [disc(25), "floor"],
      [disc(38), "portal", 6],
      [disc(27), "portal", 3],
    ],
    text: ["portal", 0, 0, 36],
  },
  start: {
    layers: [
      [disc(34), "paper"],
      [disc(30), "route"],
    ],
    text: ["paper", 0, 0, 38],
  },
  goal: {
    layers: [
      ["M-22 38V-38", "goal", 8],
      ["M-22-38H34L20-18L34 2H-22Z", "goal"],
    ],
    text: ["ink", 16, 26, 36],
  },
  mark: {
    layers: [["M-16-34H16L34-16V16L16 34H-16L-34 16V-16Z", "ink"]],
    text: ["paper", 0, 0, 44],
  },
  Crate: {
    layers: [
      [square(33), "wood"],
      [`${square(33)}M-33-33L33 33M33-33L-33 33`, "door", 6],
    ],
  },
  Target: {
    layers: [
      ["M-43-20V-43H-20M20-43H43V-20M43 20V43H20M-20 43H-43V20", "goal", 7],
      [disc(8), "goal"],
    ],
  },
  Key: {
    layers: [
      [KEY, "door", 14],
      [disc(29, -12, -12), "door"],
      [KEY, "brass", 7],
      [disc(25, -12, -12), "brass"],
    ],
    text: ["night", -12, -14, 38],
  },
  Door: {
    layers: [
      ["M-36 46V-8A36 36 0 0 1 36-8V46Z", "door"],
      [disc(5, 24, 22), "brass"],
    ],
    text: ["snow", 0, 0, 46],
  },
  Switch: {
    layers: [
      ["M0 22L20-20", "ink", 9],
      [`M-20 12H20L34 36H-34Z${disc(13, 20, -22)}`, "portal"],
    ],
  },
  Gate: stroked(`${BARS.map((x) => `M${x}-40V40`).join("")}M-41-22H41M-41 22H41`, "portal", 8),
  OpenGate: { layers: [[BARS.map((x) => disc(6, x, -36) + disc(6, x, 36)).join(""), "portal"]] },
  Crack: stroked(
    "M-40-36L-14-20L-16 2L12 6L16 28L40 38M-14-20L10-28L20-42M-16 2L-34 20L-30 40M12 6L38-10",
    "tile",
    5,
  ),
  decision: {
    layers: [
      [DIAMOND, "glow"],
      [DIAMOND, "decision", 3.5],
    ],
  },
  trap: stroked("M-15-15L15 15M15-15L-15 15", "trap", 8),
  mistake: {
    layers: [
      [square(46), "mistake", 9],
      [disc(24, 42, -42), "mistake"],
    ],
    text: ["paper", 42, -42, 36],
  },
  visited: { layers: [[disc(12), "route"]] },
  // These stand only on buttons and in the key.
  route: stroked("M-38 0H36M16-18L36 0L16 18", "route", 10),
  trapMove: stroked("M-30 0H24M24-20V20", "trap", 9),
  thin: stroked("M0-44V44", "wall", 14),
  weight: { layers: [[square(43), "sand"]], text: ["ink", 0, 0, 50] },
  erase: stroked("M-34 12L4-30L34-4L2 32H-12ZM-16-8L14 18M2 32H36", "tile", 7),
} satisfies Record<string, Look>;

export type SymbolName = keyof typeof LOOKS;

const paths = new Map<string, Path2D>();

/** `size` is in cells. */
export function paintSymbol(
  pen: CanvasRenderingContext2D,
  name: SymbolName,
  [x, y]: Point,
  text = "",
  size = 1,
): void {
  const look: Look = LOOKS[name];
  const colours = palette();
  pen.save();
  pen.transform(size / 100, 0, 0, size / 100, x, y);
  pen.lineCap = pen.lineJoin = "round";
  for (const [source, ink, width] of look.layers) {
    const path = paths.get(source) ?? new Path2D(source);
    paths.set(source, path);
    pen.fillStyle = pen.strokeStyle = colours[ink];
    pen.lineWidth = width ?? 1;
    if (width) pen.stroke(path);
    else pen.fill(path);
  }
  pen.restore();
  if (!look.text || !text) return;
  const [ink, right, down, height] = look.text;
  paintText(
    pen,
    text,
    [x + (right * size) / 100, y + (down * size) / 100],
    (height * size) / 100,
    ink,
  );
}

export function paintText(
  pen: CanvasRenderingContext2D,
  text: string,
  [x, y]: Point,
  height: number,
  ink: Ink,
): void {
  pen.save();
  // Browsers round the size of a font, so it is set large and then shrunk.
  pen.transform(height / 40, 0, 0, height / 40, x, y);
  pen.font = "700 40px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.fillStyle = palette()[ink];
  pen.fillText(text, 0, 14, 80);
  pen.restore();
}

/** A small picture of one symbol, which follows the theme. */
export function icon(name: SymbolName, text = ""): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = 96;
  canvas.className = "icon";
  canvas.ariaHidden = "true";
  themed(() => {
    const pen = canvas.getContext("2d");
    pen?.setTransform(96, 0, 0, 96, 0, 0);
    pen?.clearRect(0, 0, 1, 1);
    if (pen) paintSymbol(pen, name, [0.5, 0.5], text, name === "mistake" ? 0.72 : 1);
  });
  return canvas;
}
