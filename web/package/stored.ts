import type { Cell } from "./options.js";

export type Prop =
  | "Crate"
  | "Target"
  | "Switch"
  | "Gate"
  | "OpenGate"
  | "Crack"
  | { readonly Key: string }
  | { readonly Door: string };

/** Everything on a grid, as plain data: to draw it yourself, or to build one. Every later release reads it. */
export interface StoredGrid {
  /** 2 if there are props or mirrors, and otherwise 1 or 2. */
  readonly version: number;
  /** A string for each row, of `. # _ O ^ > v < / \`. A portal is `.` here. */
  readonly tiles: readonly string[];
  readonly start: Cell | null;
  readonly goals: readonly Cell[];
  /** Pairs of twins. */
  readonly portals: readonly (readonly [Cell, Cell])[];
  /** The two cells that each stands between. */
  readonly thin_walls: readonly (readonly [Cell, Cell])[];
  /** Pieces, or things to collect, each with its name. */
  readonly marks: readonly (readonly [Cell, string])[];
  readonly props?: readonly (readonly [Cell, Prop])[];
}

/** A whole level as plain data, for `localStorage` or a worker. Every later release reads it. */
export interface StoredLevel {
  readonly version: number;
  readonly grid: StoredGrid;
  /** The values of its header lines, as in `{ rule: ["step"] }`. */
  readonly options: Readonly<Record<string, readonly string[]>>;
  readonly openings?: readonly [Cell, Cell] | null;
  readonly zero_is_free?: boolean;
}
