// The level under the designer's hands. It is the library's stored form, so it needs no format of its own.

import type { Cell, Prop, StoredGrid, StoredLevel } from "mazeroll";

export interface Work {
  readonly title: string;
  readonly level: StoredLevel;
}

export type OptionLines = StoredLevel["options"];

/** Past this, a browser can neither paint nor keep a level at each stroke. */
export const MOST_CELLS = 1 << 20;
export const LONGEST_TITLE = 120;

export function sizeOf(grid: StoredGrid): Cell {
  return [grid.tiles.length, grid.tiles[0]?.length ?? 0];
}

export function isSame(a: Cell | null | undefined, b: Cell): boolean {
  return a?.[0] === b[0] && a[1] === b[1];
}

export function isInside(grid: StoredGrid, cell: Cell): boolean {
  return tileAt(grid, cell) !== undefined;
}

export function tileAt(grid: StoredGrid, [row, col]: Cell): string | undefined {
  return grid.tiles[row]?.[col];
}

export function optionOf(level: StoredLevel, name: string): string {
  return level.options[name]?.[0] ?? "";
}

/** An empty value takes its option away. */
export function withOptions(level: StoredLevel, changes: OptionLines): StoredLevel {
  const entries = Object.entries({ ...level.options, ...changes });
  return { ...level, options: Object.fromEntries(entries.filter(([, values]) => values[0])) };
}

export function withGrid(level: StoredLevel, changes: Partial<StoredGrid>): StoredLevel {
  return { ...level, grid: { props: [], ...level.grid, version: 2, ...changes } };
}

export function kindOf(prop: Prop): "Key" | "Door" | Extract<Prop, string> {
  return typeof prop === "string" ? prop : "Key" in prop ? "Key" : "Door";
}

export function letterOf(prop: Prop): string {
  return typeof prop === "string" ? "" : "Key" in prop ? prop.Key : prop.Door;
}

const tables = new WeakMap<readonly string[], number[][]>();

export function weightsOf(level: StoredLevel): readonly (readonly number[])[] | undefined {
  const rows = level.options.weights;
  if (rows && !tables.has(rows)) {
    tables.set(
      rows,
      rows.map((row) => row.split(",").map(Number)),
    );
  }
  return rows && tables.get(rows);
}

/** Each piece that has a goal of its own, with that cell. */
export function pieceGoalsOf(level: StoredLevel): [Cell, string][] {
  return (level.options["piece-goal"] ?? []).map((text) => {
    const at = text.lastIndexOf("=");
    const [row = 0, col = 0] = text
      .slice(at + 1)
      .split(",")
      .map(Number);
    return [[row, col], text.slice(0, at)];
  });
}

/** Lines such as `turn-cost: 5`. It throws at one that has no name. */
export function readOptionLines(text: string): OptionLines {
  const options = new Map<string, string[]>();
  for (const [index, line] of text.split("\n").entries()) {
    if (!line.trim()) continue;
    const [, name, value = ""] = /^\s*([\w-]+)\s*: ?(.*)$/.exec(line.trimEnd()) ?? [];
    if (!name) throw new Error(`line ${index + 1} of the options is not like “name: value”`);
    options.set(name, [...(options.get(name) ?? []), value]);
  }
  return Object.fromEntries(options);
}
