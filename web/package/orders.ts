/** One number, or the least and the most, both included. */
export type Span = number | readonly [least: number, most: number];

/** What every order has. Each key is a flag of `mazeroll generate`, in camelCase. */
export interface Order {
  /** The size in cells, walls included. */
  rows: number;
  cols: number;
  /** A seed gives the same levels here, in Python and on the command line. By default one is picked. */
  seed?: number | bigint | string;
  /** The fewest moves that solve it. */
  moves?: Span;
  /** Gives each number of moves an equal share of the levels. */
  evenMoves?: boolean;
  /** How many layouts to try for a level. */
  attempts?: number;
}

/** A maze to walk through, perfect by default. */
export interface MazeOrder extends Order {
  layout?: "backtracker" | "wilson" | "kruskal";
  /** The percentage of dead ends that are opened into loops. */
  braid?: number;
  /** Scatters walls over this percentage of the cells, instead of carving. */
  randomWalls?: number;
  thinWalls?: boolean;
  decisions?: Span;
  ends?: "corners" | "random";
  unsolvable?: boolean;
}

/** Each count is exact. */
export interface SlidingOrder extends Order {
  walls?: number;
  stops?: number;
  pits?: number;
  arrows?: number;
  /** In pairs. */
  portals?: number;
  everyTileMatters?: boolean;
  /** Only one solution has the fewest moves. */
  unique?: boolean;
  noTraps?: boolean;
  /** Searches for the level with the most moves. */
  hardest?: boolean;
}

/** A sliding level for one ball. By default each prop matters, and the solution uses it. */
export interface IceOrder extends SlidingOrder {
  goalStops?: boolean;
  crates?: number;
  targets?: number;
  keys?: number;
  doors?: number;
  switches?: number;
  gates?: number;
  openGates?: number;
  cracks?: number;
  mirrors?: number;
  everyPropMatters?: boolean;
}

/** A sliding level for several pieces, three by default. */
export interface PiecesOrder extends SlidingOrder {
  pieces?: number;
  everyPieceMatters?: boolean;
  stateLimit?: number;
}

/** The order for each kind of level. */
export interface Orders {
  maze: MazeOrder;
  ice: IceOrder;
  pieces: PiecesOrder;
}
