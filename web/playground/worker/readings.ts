// What a file could mean. The library names the options that would settle a doubt, and reads the file
// with each of their values; this only knows which values to try.

import { MazeError, type Fit, type Options, type StoredLevel } from "mazeroll";
import type { OptionLines } from "../work/level.js";
import { editable, reading } from "./editable.js";

const MOST_READINGS = 12;
/** One doubt may hide another. */
const MOST_DOUBTS = 3;

export interface Reading {
  label: string;
  level: StoredLevel;
  fit: Fit | null;
  note: string | null;
}

export interface Findings {
  /** Why there is not just one reading. */
  doubt: string | null;
  readings: Reading[];
}

interface Attempt {
  labels: string[];
  file: Uint8Array;
  options: Options;
}

type Choice = [label: string, options: Options, text?: string];

export function examine(file: Uint8Array, options: OptionLines, picture?: Uint8Array): Findings {
  const found = new Map<string, Reading>();
  const attempts: Attempt[] = [{ labels: [], file, options: { ...options, picture } }];
  let doubt: string | null = null;
  for (const attempt of attempts) {
    const choices = tryToRead(attempt);
    if ("level" in choices) {
      const key = JSON.stringify(choices.level);
      if (!found.has(key)) found.set(key, choices);
      if (found.size === MOST_READINGS) break;
      continue;
    }
    doubt ??= choices.doubt;
    for (const [label, options, text] of attempt.labels.length < MOST_DOUBTS
      ? choices.choices
      : []) {
      if (attempt.labels.includes(label)) continue;
      attempts.push({
        labels: [...attempt.labels, label],
        file: text === undefined ? attempt.file : new TextEncoder().encode(text),
        options: { ...attempt.options, ...options },
      });
    }
  }
  return { doubt, readings: [...found.values()] };
}

function tryToRead({
  labels,
  file,
  options,
}: Attempt): Reading | { doubt: string; choices: Choice[] } {
  try {
    return reading(file, options, (level) => {
      const stored = editable(level);
      if (level.rule === null) {
        return { doubt: "nothing says whether this level is rolled or walked", choices: RULES };
      }
      if (level.rule === "hex" && !stored.options["hex-layout"]) {
        return { doubt: "nothing says how these hexagons lie", choices: HEX_LAYOUTS };
      }
      return { label: labels.join("; "), level: stored, fit: level.fit, note: level.note };
    });
  } catch (error) {
    if (!(error instanceof MazeError)) throw error;
    const isDoubt = error.kind === "Ambiguous" || error.options.includes("emptyIds");
    const text = new TextDecoder().decode(file);
    const choices = isDoubt
      ? error.options.flatMap((name) => choicesFor(name, error, text, options))
      : [];
    return { doubt: error.message, choices };
  }
}

const RULES: Choice[] = [
  ["rolled", { rule: "roll" }],
  ["walked", { rule: "step" }],
];

const HEX_LAYOUTS = (["odd-r", "even-r", "odd-q", "even-q"] as const).map((hexLayout): Choice => [
  hexLayout,
  { hexLayout },
]);

function choicesFor(option: string, error: MazeError, text: string, given: Options): Choice[] {
  const isPicture = error.line === null;
  switch (option) {
    case "header":
      return [
        ["the first line is no row", { header: true }],
        ["every line is a row", { header: false }],
      ];
    case "spaced":
      return [
        ["cells are set apart", { spaced: true }],
        ["each character is a cell", { spaced: false }],
      ];
    case "lightWalls":
      return [
        ["walls are dark", { lightWalls: false }],
        ["walls are light", { lightWalls: true }],
      ];
    case "threshold":
      return [64, 128, 192, 240].map((threshold) => [
        `walls are darker than ${threshold}`,
        { threshold },
      ]);
    case "cellSize":
      if (isPicture) return [["a pixel is a cell", { cellSize: 1 }]];
      return [1, 2, 3, 4, 5].map((cellSize) => [`cells are ${cellSize} wide`, { cellSize }]);
    case "emptyIds":
      return commonestNumbers(text).map((id) => [`only ${id} is floor`, { emptyIds: [id] }]);
    case "dialect":
      return [
        ...["native", "ascii", "matrix", "thin-walls"].map((dialect): Choice => [
          `read as ${dialect}`,
          { dialect },
        ]),
        ...partsOf(text),
      ];
    case "legend":
      return legendChoices(error, text, given);
    default:
      return [];
  }
}

function legendChoices({ line, column }: MazeError, text: string, given: Options): Choice[] {
  const lines = text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  const glyph = [...(lines[(line ?? 1) - 1] ?? "")][(column ?? 1) - 1] ?? " ";
  const meaning = (entry: string): Options => ({
    legend: [...((given.legend ?? []) as string[]), entry],
  });
  if (/[^\s,;]/.test(glyph)) {
    const words = Object.entries({ open: "floor", wall: "a wall", pit: "a pit" });
    return words.map(([name, word]) => [`‘${glyph}’ is ${word}`, meaning(`${glyph}=${name}`)]);
  }
  const indent = lines.reduce(
    (least, it) => (it.trim() ? Math.min(least, it.search(/[^ ]/)) : least),
    Infinity,
  );
  const cropped = lines.map((it) => it.slice(indent).trimEnd().replace(/[,;]$/, "")).join("\n");
  return [
    ["the blanks at the side are floor", meaning(" =open")],
    ["the blanks at the side are a margin", {}, cropped],
  ];
}

/** What lies between empty lines. */
function partsOf(text: string): Choice[] {
  const parts = text.split(/\r?\n\s*\n/).filter((part) => part.trim());
  return parts.length < 2
    ? []
    : parts.slice(0, 4).map((part, index) => [`only part ${index + 1}`, {}, part]);
}

function commonestNumbers(text: string): number[] {
  const counts = new Map<number, number>();
  for (const [digits] of text.matchAll(/-?\d+/g)) {
    counts.set(Number(digits), (counts.get(Number(digits)) ?? 0) + 1);
  }
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, 4)
    .map(([id]) => id);
}
