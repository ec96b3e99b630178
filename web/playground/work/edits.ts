// Each edit makes a new level, and shares what it leaves alone with the old one.

import type { Cell, Prop, StoredLevel } from "mazeroll";
import {
  isInside,
  isSame,
  kindOf,
  optionOf,
  pieceGoalsOf,
  sizeOf,
  tileAt,
  weightsOf,
  withGrid,
  withOptions,
} from "./level.js";

const SOLID = ["#", "O"];
/** A cell has room for one of each pair. */
const RIVALS = [
  ["Key", "Door"],
  ["Gate", "OpenGate"],
];

const hasPieces = (level: StoredLevel): boolean => optionOf(level, "rule") === "pieces";

function elsewhere<T extends readonly [Cell, unknown]>(things: readonly T[] = [], cell: Cell): T[] {
  return things.filter(([at]) => !isSame(at, cell));
}

function putTile(level: StoredLevel, cell: Cell, tile: string): StoredLevel {
  const [[row, col], { tiles, portals }] = [cell, level.grid];
  const line = tiles[row] ?? "";
  // A weight of 0 would make a wall of the cell again.
  const isWeightless = weightsOf(level)?.[row]?.[col] === 0 && !level.zero_is_free;
  return withGrid(isWeightless ? setWeight(level, cell, 1) : level, {
    tiles: tiles.with(row, line.slice(0, col) + tile + line.slice(col + 1)),
    portals: portals.filter((pair) => !pair.some((end) => isSame(end, cell))),
  });
}

function emptied(level: StoredLevel, cell: Cell): StoredLevel {
  const { marks, props } = level.grid;
  return withGrid(level, { marks: elsewhere(marks, cell), props: elsewhere(props, cell) });
}

/** Whatever is put on a wall or a pit takes that away. */
function opened(level: StoredLevel, cell: Cell): StoredLevel {
  return SOLID.includes(tileAt(level.grid, cell) ?? "") ? putTile(level, cell, ".") : level;
}

export function setTile(level: StoredLevel, cell: Cell, tile: string): StoredLevel {
  if (tileAt(level.grid, cell) === tile) return level;
  if (!SOLID.includes(tile)) return putTile(level, cell, tile);
  // A long stroke of walls should not wipe out an end or a piece by the way.
  const pieces = hasPieces(level) ? level.grid.marks.map(([at]) => at) : [];
  const isEnd = [level.grid.start, ...level.grid.goals, ...pieces].some((end) => isSame(end, cell));
  return isEnd ? level : emptied(putTile(level, cell, tile), cell);
}

export function erase(level: StoredLevel, cell: Cell): StoredLevel {
  const bare = emptied(putTile(setWeight(level, cell, 1), cell, "."), cell);
  const start = isSame(level.grid.start, cell) ? null : level.grid.start;
  return keepPieceGoals(setGoal(withGrid(bare, { start }), cell, false), (at) => !isSame(at, cell));
}

function keepPieceGoals(level: StoredLevel, keeps: (cell: Cell) => boolean): StoredLevel {
  const goals = pieceGoalsOf(level).filter(([cell]) => keeps(cell));
  return withOptions(level, {
    "piece-goal": goals.map(([cell, name]) => `${name}=${cell.join(",")}`),
  });
}

export function setStart(level: StoredLevel, cell: Cell): StoredLevel {
  return hasPieces(level)
    ? setMark(level, cell, "A")
    : withGrid(opened(level, cell), { start: cell });
}

export function setGoal(level: StoredLevel, cell: Cell, isThere: boolean): StoredLevel {
  const goals = level.grid.goals.filter((goal) => !isSame(goal, cell));
  return isThere
    ? withGrid(opened(level, cell), { goals: [...goals, cell] })
    : withGrid(level, { goals });
}

export function setMark(level: StoredLevel, cell: Cell, name: string | null): StoredLevel {
  const others = elsewhere(level.grid.marks, cell);
  if (name === null) return withGrid(level, { marks: others });
  // There is one of each piece, so placing it moves it.
  const marks = hasPieces(level) ? others.filter((it) => it[1] !== name) : others;
  return withGrid(opened(level, cell), { marks: [...marks, [cell, name]] });
}

export function setProp(level: StoredLevel, cell: Cell, prop: Prop, isThere: boolean): StoredLevel {
  const rivals = RIVALS.find((pair) => pair.includes(kindOf(prop))) ?? [kindOf(prop)];
  const props = (level.grid.props ?? []).filter(
    ([at, it]) => !isSame(at, cell) || !rivals.includes(kindOf(it)),
  );
  return isThere
    ? withGrid(opened(level, cell), { props: [...props, [cell, prop]] })
    : withGrid(level, { props });
}

export function removePortal(level: StoredLevel, cell: Cell): StoredLevel {
  return putTile(level, cell, ".");
}

export function joinPortals(level: StoredLevel, a: Cell, b: Cell): StoredLevel {
  const cleared = putTile(putTile(level, a, "."), b, ".");
  return withGrid(cleared, { portals: [...cleared.grid.portals, [a, b]] });
}

function joins([first, second]: readonly [Cell, Cell], a: Cell, b: Cell): boolean {
  return (isSame(first, a) && isSame(second, b)) || (isSame(first, b) && isSame(second, a));
}

export function hasThinWall(level: StoredLevel, a: Cell, b: Cell): boolean {
  return level.grid.thin_walls.some((wall) => joins(wall, a, b));
}

export function setThinWall(level: StoredLevel, a: Cell, b: Cell, isThere: boolean): StoredLevel {
  if (!isInside(level.grid, b) || hasThinWall(level, a, b) === isThere) return level;
  const others = level.grid.thin_walls.filter((wall) => !joins(wall, a, b));
  return withGrid(level, { thin_walls: isThere ? [...others, [a, b]] : others });
}

export function setWeight(level: StoredLevel, [row, col]: Cell, weight: number): StoredLevel {
  if ((weightsOf(level)?.[row]?.[col] ?? 1) === weight) return level;
  const [rows, cols] = sizeOf(level.grid);
  const table = level.options.weights ?? Array<string>(rows).fill(Array(cols).fill(1).join(","));
  const line = (table[row] ?? "").split(",").with(col, String(weight)).join(",");
  const weights = table.with(row, line);
  // A table of ones changes no cost, but would bar the rules that take none.
  return withOptions(level, { weights: weights.every((it) => /^(1,)*1$/.test(it)) ? [] : weights });
}

/** Cuts or adds at the right and at the bottom. */
export function resize(level: StoredLevel, rows: number, cols: number): StoredLevel {
  const { tiles, start, goals, portals, thin_walls, marks, props = [] } = level.grid;
  const fits = ([row, col]: Cell): boolean => row < rows && col < cols;
  const weights = weightsOf(level);
  const weighed = (row: number): string =>
    Array.from({ length: cols }, (_, col) => weights?.[row]?.[col] ?? 1).join(",");
  const resized = withGrid(level, {
    tiles: Array.from({ length: rows }, (_, row) =>
      (tiles[row] ?? "").slice(0, cols).padEnd(cols, "."),
    ),
    start: start && fits(start) ? start : null,
    goals: goals.filter(fits),
    portals: portals.filter((pair) => pair.every(fits)),
    thin_walls: thin_walls.filter((pair) => pair.every(fits)),
    marks: marks.filter(([cell]) => fits(cell)),
    props: props.filter(([cell]) => fits(cell)),
  });
  return withOptions(keepPieceGoals(resized, fits), {
    weights: weights ? Array.from({ length: rows }, (_, row) => weighed(row)) : [],
  });
}

/** The same size and rule, with nothing on it but an end in two corners. */
export function blank(level: StoredLevel): StoredLevel {
  const [rows, cols] = sizeOf(level.grid);
  const tiles = Array<string>(rows).fill(".".repeat(cols));
  const grid = {
    version: 1,
    tiles,
    start: [0, 0],
    goals: [[rows - 1, cols - 1]],
    portals: [],
    thin_walls: [],
    marks: [],
  } as const;
  const bare = withOptions(
    { version: 1, grid, options: {} },
    { minimize: [optionOf(level, "minimize")], wrap: [optionOf(level, "wrap")] },
  );
  return setRule(bare, optionOf(level, "rule"), optionOf(level, "hex-layout"));
}

/** The start becomes the lead piece, or the other way round, so that the level can still be played. */
export function setRule(level: StoredLevel, rule: string, hexLayout: string): StoredLevel {
  const kept = (name: string, under: string): readonly string[] =>
    (rule === under && level.options[name]) || [];
  const ruled = withOptions(level, {
    rule: [rule],
    "hex-layout": [hexLayout],
    "corner-cutting": kept("corner-cutting", "step8"),
    "piece-goal": kept("piece-goal", "pieces"),
  });
  const { start, marks } = level.grid;
  const [lead] = marks.toSorted((a, b) => (a[1] < b[1] ? -1 : 1));
  if (rule === "pieces" && start) return withGrid(setMark(ruled, start, "A"), { start: null });
  const losesItsLead = hasPieces(level) && rule !== "pieces" && !start;
  return losesItsLead && lead ? setStart(setMark(ruled, lead[0], null), lead[0]) : ruled;
}
