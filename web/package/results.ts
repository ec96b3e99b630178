import type { Cell } from "./options.js";

/** An optimal route. For each cell that a move passes, {@link play} its `moves`. */
export interface Solution {
  /** In cells, weights or moves. */
  cost: number;
  /** As in `"rrd"`, `"ne e"` with diagonals, or `"Au Br"` for pieces. */
  moves: string;
  moveCount: number;
  start: Cell;
  /** Where it ends. */
  goal: Cell;
  /** The start, and then where each move ends. On foot that is every cell of the route. */
  stops: Cell[];
}

/** What a designer wants to know of a level. A figure that needs a route is `null` without one. */
export interface Audit {
  solvable: boolean;
  cost: number | null;
  /** The optimal route with the fewest decisions. */
  moves: string | null;
  moveCount: number | null;
  /** Whether there is just one optimal route. */
  unique: boolean;
  /** In decimal digits, since it soon passes what a number holds. */
  optimalRoutes: string;
  /** False if there are even more than that. */
  optimalRoutesExact: boolean;
  decisionsMin: number | null;
  decisionsMax: number | null;
  /** Where a player on `moves` has to choose. */
  decisions: Cell[];
  /** Cells that play can reach, and from which it cannot be won. In a puzzle, see `trapMoves`. */
  traps: Cell[];
  /** In a puzzle, each move that leads into a trap `after` so many of `moves`. */
  trapMoves: { after: number; move: string; from: Cell }[];
  stateCount: number;
  trapCount: number;
  onEveryOptimalRoute: Cell[];
  onAnyOptimalRoute: Cell[];
  onEveryRoute: Cell[];
  /** Open cells that play never crosses. */
  untouchedCellCount: number;
  /** These four are only for the rule `step`. */
  deadEnds: number | null;
  junctions: number | null;
  loops: number | null;
  perfect: boolean | null;
  /** On request, the walls that make no difference. A thin one has its side too. */
  spareWalls: (Cell | readonly [row: number, col: number, side: "r" | "d"])[] | null;
}

/** How a reply compares with every optimal route. Moves count from 0. */
export interface Grade {
  /** `short` stops before the goal, and `wrong` is for a length. */
  verdict: "optimal" | "longer" | "illegal" | "short" | "unreadable" | "wrong";
  /** Why it is illegal, unreadable or wrong. */
  reason: string | null;
  /** Partial credit, from 0 to 1. */
  credit: number;
  /** The optimal cost. */
  cost: number | null;
  /** The moves that were read, as far as they were legal, and their cost. */
  answerMoves: string;
  answerCost: number;
  longerBy: number | null;
  illegalMove: number | null;
  /** The first move that left every optimal route. */
  firstMistake: number | null;
  /** Where the last legal move ended, and the least cost from there to a goal. */
  end: Cell;
  costToGo: number | null;
}

/** One move that was made: what to animate. */
export interface Move {
  /** Where its player or piece stood, and then each cell that it entered. A portal is followed by its twin. */
  cells: Cell[];
  /** The same for a crate that it pushed, or else empty. */
  pushed: Cell[];
}

/** One level of a set. */
export interface Entry {
  /** Give it to any call. The keys of a JSON line count before that call's options. */
  maze: string;
  /** As in `"line 12"`. */
  place: string;
  id: unknown;
  reply: string | null;
  /** Why a line of JSON Lines is no JSON object. Its `maze` is then just its text. */
  error: string | null;
}

/** Where the cells of a picture lie, in shares of its width and height. */
export interface Fit {
  left: number;
  top: number;
  width: number;
  height: number;
}
