import type { Cell, Prop, StoredLevel } from "mazeroll";
import type { SymbolName } from "../view/symbols.js";
import * as edits from "../work/edits.js";
import { isSame, kindOf, letterOf, tileAt, weightsOf } from "../work/level.js";

/** What the fields beside the brushes hold. */
export interface Setting {
  letter: string;
  weight: number;
}

export interface Brush {
  name: string;
  symbol: SymbolName;
  /** On its icon. */
  text?: string;
  help: string;
  needs?: keyof Setting;
  /** A stroke that begins on what the brush paints takes that away instead. */
  isOn?(level: StoredLevel, cell: Cell, setting: Setting): boolean;
  /** Thin walls and portals have none, since each takes two cells. */
  paint?(level: StoredLevel, cell: Cell, isThere: boolean, setting: Setting): StoredLevel;
}

function tile(name: string, symbol: SymbolName, help: string): Brush {
  const isOn = (level: StoredLevel, cell: Cell): boolean => tileAt(level.grid, cell) === symbol;
  return {
    name,
    symbol,
    help,
    isOn,
    paint: (level, cell, isThere) =>
      isOn(level, cell) === isThere ? level : edits.setTile(level, cell, isThere ? symbol : "."),
  };
}

function prop(name: string, symbol: ReturnType<typeof kindOf>, help: string): Brush {
  const made = ({ letter }: Setting): Prop =>
    symbol === "Key"
      ? { Key: letter.toLowerCase() }
      : symbol === "Door"
        ? { Door: letter }
        : symbol;
  const isOn = ({ grid }: StoredLevel, cell: Cell, setting: Setting): boolean =>
    (grid.props ?? []).some(
      ([at, it]) =>
        isSame(at, cell) && kindOf(it) === symbol && letterOf(it) === letterOf(made(setting)),
    );
  const text = letterOf(made({ letter: "A", weight: 1 }));
  return {
    name,
    symbol,
    help,
    text,
    isOn,
    needs: text ? "letter" : undefined,
    paint: (level, cell, isThere, setting) =>
      isOn(level, cell, setting) === isThere
        ? level
        : edits.setProp(level, cell, made(setting), isThere),
  };
}

const arrow = (way: string, symbol: SymbolName): Brush =>
  tile(way, symbol, "An arrow turns a ball, and a walker can leave it only that way.");
const MIRROR = "A mirror turns a ball by a quarter, as it would light.";

export const ERASER: Brush = {
  name: "Erase",
  symbol: "erase",
  help: "Takes everything off a cell.",
  paint: edits.erase,
};
export const WALL = tile("Wall", "#", "Drag to build. Begin on a wall to take walls down.");
export const THIN_WALL: Brush = {
  name: "Thin wall",
  symbol: "thin",
  help: "Drag along the lines between cells. Of a hexagon’s sides, only those towards its own row and column take one.",
};
export const PORTAL: Brush = {
  name: "Portal",
  symbol: "portal",
  text: "1",
  help: "Choose two cells. Whatever enters one goes on from the other.",
};

export const BRUSHES: Record<string, Brush[]> = {
  Board: [
    WALL,
    THIN_WALL,
    {
      name: "Start",
      symbol: "start",
      text: "S",
      help: "Where play begins.",
      paint: edits.setStart,
    },
    {
      name: "Goal",
      symbol: "goal",
      help: "A ball must come to rest on it. On a stop tile it catches the ball.",
      isOn: (level, cell) => level.grid.goals.some((goal) => isSame(goal, cell)),
      paint: edits.setGoal,
    },
    ERASER,
    {
      name: "Mark",
      symbol: "mark",
      text: "A",
      needs: "letter",
      help: "A piece, of which A must reach the goal; or a thing to collect.",
      isOn: (level, cell, { letter }) =>
        level.grid.marks.some(([at, name]) => isSame(at, cell) && name === letter),
      paint: (level, cell, isThere, { letter }) =>
        edits.setMark(level, cell, isThere ? letter : null),
    },
    {
      name: "Weight",
      symbol: "weight",
      text: "5",
      needs: "weight",
      help: "What a cell costs a walker to enter.",
      isOn: (level, [row, col], { weight }) => weightsOf(level)?.[row]?.[col] === weight,
      paint: (level, cell, isThere, { weight }) =>
        edits.setWeight(level, cell, isThere ? weight : 1),
    },
    PORTAL,
  ],
  Tiles: [
    tile("Stop", "_", "A ball halts on it."),
    tile("Pit", "O", "No move may enter it, but a crate fills it."),
    tile("Mirror /", "/", MIRROR),
    tile("Mirror \\", "\\", MIRROR),
    arrow("Up", "^"),
    arrow("Right", ">"),
    arrow("Down", "v"),
    arrow("Left", "<"),
  ],
  Props: [
    prop("Crate", "Crate", "It can be pushed. On ice it slides, and the ball stays."),
    prop("Target", "Target", "It must end with a crate on it."),
    prop("Key", "Key", "It opens the doors of its letter."),
    prop("Door", "Door", "A wall, until its key is picked up."),
    prop("Switch", "Switch", "It opens every shut gate, and shuts every open one."),
    prop("Gate", "Gate", "A gate that begins shut."),
    prop("Open gate", "OpenGate", "A gate that begins open."),
    prop("Crack", "Crack", "Floor until the player leaves it, and then a pit."),
  ],
};

/** What is on a cell, in words. */
export function describe(level: StoredLevel, cell: Cell): string {
  const { grid } = level;
  const here = <T>(things: readonly (readonly [Cell, T])[] = []): T[] =>
    things.filter(([at]) => isSame(at, cell)).map((it) => it[1]);
  const nameOf = (symbol?: string): string =>
    Object.values(BRUSHES)
      .flat()
      .find((it) => it.symbol === symbol)
      ?.name.toLowerCase() ?? "";
  const weight = weightsOf(level)?.[cell[0]]?.[cell[1]];
  const words = [
    isSame(grid.start, cell) && "start",
    grid.goals.some((goal) => isSame(goal, cell)) && "goal",
    nameOf(tileAt(grid, cell)).replace(/^(up|right|down|left)$/, "arrow $1"),
    grid.portals.flat().some((end) => isSame(end, cell)) && "portal",
    ...here(grid.marks).map((name) => `mark ${name}`),
    ...here(grid.props).map((it) => `${nameOf(kindOf(it))} ${letterOf(it)}`.trim()),
    weight !== undefined && `weight ${weight}`,
  ];
  return `Row ${cell[0]}, column ${cell[1]}: ${words.filter(Boolean).join(", ") || "floor"}`;
}
