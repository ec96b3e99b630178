// Routes beside PathFinding.js, as the rows of docs/benchmarks.md, which has the method.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { generate, read, solve } from "mazeroll";
import PF from "pathfinding";
import { openCell, randomWalls, seeded } from "../tests/support/random.js";

const [PAIRS, ROUNDS] = [20, 5];
const random = seeded(7);

const matrixOf = (level) =>
  level.grid().tiles.map((row) => [...row].map((tile) => Number(tile === "#")));
const maps = [
  ["32² at 20%", randomWalls(random, 32, 32, 0.2)],
  ["100² at 20%", randomWalls(random, 100, 100, 0.2)],
  ["512² at 10%", randomWalls(random, 512, 512, 0.1)],
  ["512² at 30%", randomWalls(random, 512, 512, 0.3)],
  ["511² winding", matrixOf(generate("maze", { rows: 511, cols: 511, seed: 7 }))],
];
for (const name of process.env.MAZEROLL_CORPUS ? ["den520d", "brc202d", "8room_000"] : []) {
  maps.push([
    name,
    matrixOf(read(readFileSync(`${process.env.MAZEROLL_CORPUS}/moving-ai/${name}.map`))),
  ]);
}

function findersFor(rule) {
  const { Never, OnlyWhenNoObstacles } = PF.DiagonalMovement;
  const settings =
    rule === "step"
      ? { diagonalMovement: Never }
      : { diagonalMovement: OnlyWhenNoObstacles, heuristic: PF.Heuristic.octile };
  const names = [
    "AStarFinder",
    "JumpPointFinder",
    ...(rule === "step" ? ["BreadthFirstFinder"] : []),
  ];
  return names.map((name) => [name, new PF[name](settings)]);
}

/** PathFinding.js leaves its search in the grid. */
function wiped(grid) {
  for (const row of grid.nodes) {
    for (const node of row) {
      node.g = node.h = node.f = node.opened = node.closed = node.parent = undefined;
    }
  }
  return grid;
}

/** Milliseconds a query. Only `ask` is timed, with what `setUp` gives it. */
function timed(pairs, ask, setUp = () => undefined) {
  let sum = 0;
  for (const pair of pairs) {
    const given = setUp();
    const begun = performance.now();
    ask(pair, given);
    sum += performance.now() - begun;
  }
  return sum / pairs.length;
}

function compare(matrix, rule, isLoadedOnce) {
  const [level, grid] = [read(matrix, { rule }), new PF.Grid(matrix)];
  const ours = ([start, goal]) => solve(isLoadedOnce ? level : matrix, { rule, start, goal });
  const pairs = [];
  while (pairs.length < PAIRS) {
    const pair = [openCell(random, matrix), openCell(random, matrix)];
    if (ours(pair)?.cost) pairs.push(pair);
  }
  const sides = [["ours", () => timed(pairs, ours)]];
  for (const [name, finder] of findersFor(rule)) {
    const theirs = ([[y, x], [toY, toX]], grid = new PF.Grid(matrix)) =>
      finder.findPath(x, y, toX, toY, grid);
    for (const pair of pairs) {
      assert.ok(
        Math.abs(PF.Util.pathLength(theirs(pair, wiped(grid))) - ours(pair).cost) < 1e-6,
        name,
      );
    }
    sides.push([name, () => timed(pairs, theirs, isLoadedOnce ? () => wiped(grid) : undefined)]);
  }
  const best = sides.map(() => Infinity);
  // Both sides need a while before the engine has optimised them.
  for (
    let round = 0, end = performance.now() + 2000;
    round < ROUNDS || performance.now() < end;
    round++
  ) {
    sides.forEach(([, run], side) => (best[side] = Math.min(best[side], run())));
  }
  const fastest = best.indexOf(Math.min(...best.slice(1)), 1);
  return [best[0], sides[fastest][0], best[fastest]];
}

const time = (ms) => (ms < 1 ? `${(1000 * ms).toFixed(1)}µs` : `${ms.toFixed(1)}ms`);

console.log(
  "| Group | Workload | Ours, a query | Baseline | Its time | Ratio |\n|---|---|--:|---|--:|--:|",
);
for (const [group, rule, isLoadedOnce] of [
  ["step, loaded once", "step", true],
  ["step8, loaded once", "step8", true],
  ["step, from nested arrays", "step", false],
]) {
  const ratios = (isLoadedOnce ? maps : maps.slice(0, 3)).map(([name, matrix]) => {
    const [ours, baseline, theirs] = compare(matrix, rule, isLoadedOnce);
    console.log(
      `| ${group} | ${name} | ${time(ours)} | ${baseline} | ${time(theirs)} | ${(theirs / ours).toFixed(1)}× |`,
    );
    return theirs / ours;
  });
  const mean = ratios.reduce((a, b) => a * b) ** (1 / ratios.length);
  console.log(`| ${group} | **geometric mean** | | | | **${mean.toFixed(1)}×** |`);
}
