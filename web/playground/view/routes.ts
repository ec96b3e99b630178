// Paints routes, and what the library has said of them.

import type { Audit, Cell, Move } from "mazeroll";
import { between, distance, type Geometry, type Point } from "./geometry.js";
import { line, type Sheet } from "./sheet.js";
import { paintText } from "./symbols.js";
import type { Ink } from "./theme.js";
import { wayOf } from "./ways.js";

/** How far a line keeps to the right, so that the way there and the way back lie apart. */
const LANE = 0.09;
const MOST_NUMBERS = 60;

/** So far ahead of `at`, and so far to the right, for one who goes from `from` to `to`. */
function beside(
  at: Point,
  [from, to]: readonly [Point, Point],
  ahead: number,
  right: number,
): Point {
  const length = distance(from, to) || 1;
  const [x, y] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  return [at[0] + x * ahead - y * right, at[1] + y * ahead + x * right];
}

type Step = readonly [Point, Point];

function stepsOf(geometry: Geometry, cells: readonly Cell[]): Step[] {
  return cells.slice(1).flatMap((to, index) => geometry.stretches(cells[index] ?? to, to));
}

function goesStraightOn(step: Step | undefined, next: Step | undefined): boolean {
  return (
    !!step && !!next && distance(step[1], next[0]) + distance(between(...step, 2), next[1]) < 0.01
  );
}

/** Joins each step to the one before where their lanes meet, so that a corner has no gap and no spur. */
function traceSteps(path: CanvasPath, steps: readonly Step[], lane: number): void {
  const corner = (step?: Step, next?: Step): Point | undefined => {
    if (!step || !next || distance(step[1], next[0]) > 0.01) return undefined;
    const [at, a, b] = [step[1], beside(step[1], step, 0, 1), beside(step[1], next, 0, 1)];
    const middle = between(a, b, 0.5);
    // Where the route turns right round, the lanes never meet.
    return distance(at, middle) < 0.3
      ? undefined
      : between(at, middle, lane / distance(at, middle) ** 2);
  };
  for (const [index, step] of steps.entries()) {
    if (!corner(steps[index - 1], step)) path.moveTo(...beside(step[0], step, 0, lane));
    path.lineTo(...(corner(step, steps[index + 1]) ?? beside(step[1], step, 0, lane)));
  }
}

interface Style {
  ink?: Ink;
  /** Of the first move, or 0 for no numbers. */
  firstNumber?: number;
  isDotted?: boolean;
}

export function paintRoute(
  sheet: Sheet,
  route: readonly Move[],
  { ink = "route", firstNumber = 1, isDotted = false }: Style = {},
): void {
  const moves = route.map(({ cells }) => stepsOf(sheet.geometry, cells));
  const pushes = route.map(({ pushed }) => stepsOf(sheet.geometry, pushed));
  const hasRoom = sheet.scale >= 14;
  const edges = hasRoom ? moves.flat().map((step) => String(between(...step, 0.5))) : [];
  const lane = new Set(edges).size < edges.length ? LANE : 0;
  const width = sheet.atLeast(0.075, sheet.scale < 4 ? 1.5 : 3);
  sheet.stroke("door", width, (path) => traceSteps(path, pushes.flat(), 0), [1.2, 1.8]);
  sheet.stroke(
    ink,
    width,
    (path) => traceSteps(path, moves.flat(), lane),
    isDotted ? [0.1, 2] : [],
  );
  if (!hasRoom) return;

  // Single steps straight on share one number and one arrowhead.
  const continues = (all: Step[][], index: number): boolean =>
    all[index - 1]?.length === 1 &&
    all[index]?.length === 1 &&
    goesStraightOn(all[index - 1]?.[0], all[index]?.[0]);
  const heads =
    (all: Step[][], lane: number) =>
    (path: CanvasPath): void => {
      for (const [index, steps] of all.entries()) {
        if (!continues(all, index + 1)) arrowhead(path, steps.at(-1), lane);
      }
    };
  sheet.fill("door", heads(pushes, 0));
  sheet.fill(ink, heads(moves, lane));

  // A walk that never meets itself can be followed without numbers.
  const isPlainWalk =
    lane === 0 && route.every(({ cells, pushed }) => cells.length === 2 && pushed.length === 0);
  const numbered = [...route.keys()].filter((index) => !continues(moves, index));
  if (firstNumber === 0 || isPlainWalk || sheet.scale < 22 || numbered.length > MOST_NUMBERS) {
    return;
  }
  for (const index of numbered) {
    const step = moves[index]?.[0] ?? pushes[index]?.[0];
    if (!step) continue;
    const [at, number] = [beside(step[0], step, 0.53, 2 * lane), firstNumber + index];
    sheet.fill(ink, (path) => path.arc(...at, 0.17, 0, 2 * Math.PI));
    paintText(
      sheet.pen,
      String(number),
      at,
      number < 10 ? 0.23 : number < 100 ? 0.19 : 0.14,
      "paper",
    );
  }
}

function arrowhead(path: CanvasPath, step: Step | undefined, lane: number): void {
  if (!step) return;
  path.moveTo(...beside(step[1], step, -0.03, lane));
  for (const side of [-0.125, 0.125]) path.lineTo(...beside(step[1], step, -0.27, lane + side));
}

/** In a puzzle nearly every cell holds some trap, so there the moves into traps are marked. */
export function paintTraps(sheet: Sheet, audit: Audit, isPuzzle: boolean): void {
  const { geometry } = sheet;
  if (!isPuzzle && sheet.scale < 4) return;
  sheet.stroke("trap", sheet.atLeast(0.07, 1), (path) => {
    for (const [x, y] of isPuzzle
      ? []
      : audit.traps.filter((cell) => sheet.shows(cell)).map((cell) => geometry.center(cell))) {
      for (const slant of [-0.15, 0.15]) line(path, [x - 0.15, y - slant], [x + 0.15, y + slant]);
    }
    for (const { from, move } of audit.trapMoves) {
      const [at, [down, right]] = [geometry.center(from), wayOf(move).offset];
      const step = [at, [at[0] + right, at[1] + down]] as const;
      line(path, beside(at, step, 0.2, -0.2), beside(at, step, 0.56, -0.2));
      line(path, beside(at, step, 0.56, -0.32), beside(at, step, 0.56, -0.08));
    }
  });
}
