import assert from "node:assert/strict";
import test from "node:test";
import * as mazeroll from "mazeroll";
import {
  audit,
  countLuck,
  draw,
  drawPng,
  generate,
  generateMany,
  grade,
  hint,
  play,
  prepare,
  prompt,
  read,
  rollDistance,
  solve,
  split,
} from "mazeroll";
import { bytesOf, linesOf, optionsOf } from "./support/data.js";
import { openCell, randomWalls, seeded } from "./support/random.js";

const ROLLING = ["..#..", ".....", "...#.", "##.##", "....."];
const FOREST = [".X.X......X", ".X*.X.XXX.X", ".XX.X.XM...", "......XXXX."];

test("the two classic problems, in each form of a maze", () => {
  const numbers = ROLLING.map((row) => [...row].map((it) => Number(it === "#")));
  const forms = [
    ROLLING,
    ROLLING.join("\r\n"),
    numbers,
    numbers.map((row) => row.map(Boolean)),
    numbers.map((row) => Int32Array.from(row)),
    ROLLING.map((row) => [...row]),
    new TextEncoder().encode(ROLLING.join("\n")).buffer,
    read(ROLLING),
    read(ROLLING).toJSON(),
    read(ROLLING).grid(),
  ];
  for (const maze of forms) {
    assert.equal(rollDistance(maze, [0, 4], [4, 4]), 12);
    assert.equal(rollDistance(maze, [0, 4], [3, 2]), null);
  }
  assert.deepEqual(
    [2, 3].map((k) => countLuck(FOREST, k)),
    [false, true],
  );
  assert.equal(
    solve([
      ["S", "\\"],
      ["#", "G"],
    ]).moves,
    "r",
  );
});

test("the shared levels have their costs and audits", () => {
  for (const { name, rows, rule, minimize, cost, ...counts } of linesOf("cases.jsonl")) {
    assert.equal(solve(rows, { rule, minimize })?.cost ?? null, cost, name);
    if (cost === null) continue;
    const found = audit(rows, { rule, minimize, alphabetical: true });
    const expected = [
      counts.optimal_routes,
      counts.decisions_min,
      counts.decisions_max,
      counts.traps,
      counts.alphabetical,
    ];
    assert.deepEqual(
      [found.optimalRoutes, found.decisionsMin, found.decisionsMax, found.trapCount, found.moves],
      expected,
      name,
    );
  }
  for (const { kind, rows, cost, ...options } of linesOf("inputs/props.jsonl")) {
    assert.equal(solve(rows, options)?.cost ?? null, cost, kind);
  }
});

test("each sample file has its cost, or is ambiguous", () => {
  for (const { file, options, cost } of ["cases", "text-cases", "picture-cases"].flatMap((it) =>
    linesOf(`inputs/${it}.jsonl`),
  )) {
    const solved = () => solve(bytesOf(`inputs/${file}`), optionsOf(options))?.cost ?? null;
    if (cost === "error") assert.throws(solved, { kind: "Ambiguous" }, file);
    else assert.equal(solved(), cost, file);
  }
});

test("each sample reply has its verdict", () => {
  for (const { rows, rule, reply, verdict } of linesOf("inputs/replies.jsonl")) {
    assert.equal(grade(rows, reply, { rule }).verdict, verdict, reply);
  }
  const walk = read("S..\n.#G", { rule: "step" });
  assert.equal(grade(walk, ["right", "right", "down"]).verdict, "optimal");
  assert.equal(grade(walk, null).verdict, "unreadable");
  assert.deepEqual(grade(walk, "right, down"), {
    verdict: "illegal",
    reason: "a wall is in the way",
    credit: 0.25,
    cost: 3,
    answerMoves: "r",
    answerCost: 1,
    longerBy: null,
    illegalMove: 1,
    firstMistake: 1,
    end: [0, 1],
    costToGo: 2,
  });
});

/** Relaxes every move until nothing improves. */
function plainCost(matrix, start, goal, rolls) {
  const costs = new Map([[String(start), 0]]);
  for (const queue = [start]; queue.length > 0;) {
    const from = queue.shift();
    for (const [down, right] of [
      [0, 1],
      [1, 0],
      [0, -1],
      [-1, 0],
    ]) {
      let length = 0;
      const at = (cells) => [from[0] + down * cells, from[1] + right * cells];
      while ((rolls || length === 0) && matrix[at(length + 1)[0]]?.[at(length + 1)[1]] === 0) {
        length++;
      }
      const cost = costs.get(String(from)) + length;
      if (cost >= costs.get(String(at(length)))) continue;
      costs.set(String(at(length)), cost);
      queue.push(at(length));
    }
  }
  return costs.get(String(goal)) ?? null;
}

// An index has 32 bits here, so the sides straddle the words of the bit planes.
test("random grids agree with a plain search", () => {
  const random = seeded(1);
  for (let round = 0; round < 300; round++) {
    const side = () => [2, 5, 9, 31, 33, 63, 65, 130][Math.floor(8 * random())];
    const matrix = randomWalls(random, side(), side(), 0.35 * random());
    matrix[0][0] = 0;
    const [start, goal] = [openCell(random, matrix), round % 2 ? [0, 0] : openCell(random, matrix)];
    assert.equal(rollDistance(matrix, start, goal), plainCost(matrix, start, goal, true));
    const cost = plainCost(matrix, start, goal, false);
    assert.equal(solve(matrix, { rule: "step", start, goal })?.cost ?? null, cost);
    assert.equal(audit(matrix, { rule: "step", start, goal }).cost, cost);
    if (round % 10 === 0) {
      assert.equal(prepare(matrix, { rule: "step" }).distance(start, goal), cost);
    }
  }
});

test("nested arrays are read as their text is", () => {
  const random = seeded(2);
  for (let round = 0; round < 500; round++) {
    const matrix = randomWalls(random, 1 + (round % 5), 1 + Math.floor(6 * random()), 0.7);
    assert.deepEqual(read(matrix).grid(), read(JSON.stringify(matrix)).grid());
  }
  assert.deepEqual(read([[1, 0]], { emptyIds: [1] }).grid().tiles, [".#"]);
  assert.equal(solve([[1, 9, 1]], { weights: true, start: [0, 0], goal: [0, 2] }).cost, 10);
});

test("a route has its stops, from a prepared map too", () => {
  const route = {
    cost: 3,
    moves: "rd",
    moveCount: 2,
    start: [0, 0],
    goal: [1, 2],
    stops: [
      [0, 0],
      [0, 2],
      [1, 2],
    ],
  };
  assert.deepEqual(solve("S..\n#.G", { rule: "roll" }), route);
  assert.deepEqual(prepare("...\n#..", { rule: "roll" }).route([0, 0], [1, 2]), route);
  assert.equal(solve("S.\n.G", { rule: "step8" }).cost, Math.SQRT2);
});

test("a game is played a move at a time", () => {
  const start = play("S$.G.", { rule: "roll", legend: { $: "crate" } });
  const pushed = start.move("right");
  assert.deepEqual(pushed.history, [
    {
      cells: [[0, 0]],
      pushed: [
        [0, 1],
        [0, 2],
        [0, 3],
        [0, 4],
      ],
    },
  ]);
  assert.deepEqual(pushed.grid.props, [[[0, 4], "Crate"]]);
  assert.deepEqual([start.moves, pushed.hint(), pushed.legalMoves], ["", ["r"], ["r"]]);
  assert.deepEqual(
    [pushed.move("up").refusal, pushed.move("up").moves],
    ["a wall is in the way", "r"],
  );
  assert.deepEqual(
    [pushed.move("E").won, pushed.move("E").cost, pushed.move("E").hint()],
    [true, 4, []],
  );
  assert.equal(hint("#######\n#@ $ .#\n#     #\n#######", [..."drrrull"]), null);
  assert.equal(play("rule: pieces\n\nA.G.\n...B").move(["B up", "A right"]).won, true);
});

test("a seed gives the levels that it gives in Rust", () => {
  const stored = bytesOf("stored/0.1-mazes.txt").toString();
  assert.ok(
    stored.includes(generate("maze", { rows: 9, cols: 21, seed: 1 }).toText().split("\n\n")[1]),
  );
});

test("an order is met", () => {
  const order = { rows: 8, cols: 8, moves: [6, 7], unique: true, crates: 1, seed: 2n ** 63n };
  const levels = generateMany("ice", order, 3);
  assert.equal(new Set(levels.map((it) => it.toText())).size, 3);
  assert.equal(generate("ice", order).toText(), levels[0].toText());
  for (const level of levels) {
    assert.match(level.id, /^ice-9223372036854775808-/);
    assert.ok(
      audit(level).unique && [6, 7].includes(solve(level).cost) && level.grid().props.length === 1,
    );
  }
  assert.ok(countLuck(generate("maze", { rows: 11, cols: 11, decisions: 3 }), 3));
  assert.equal(generate("pieces", { rows: 6, cols: 6, pieces: 2, seed: 1 }).grid().marks.length, 2);
});

test("pictures, prompts and text read back, and a title stays text", () => {
  const level = read("S..\n#.G", { rule: "roll", minimize: "moves" });
  const svg = draw(level, { show: "audit", title: "<script>&" });
  assert.ok(svg.includes("&lt;script&gt;&amp;") && !svg.includes("<script"));
  assert.ok(draw(level, { animate: true }).includes("<animate"));
  assert.ok(draw(level, { reply: "down" }).includes("illegal"));
  for (const saved of [svg, drawPng(level), prompt(level), level.toText(), JSON.stringify(level)]) {
    assert.deepEqual(read(saved).toJSON(), level.toJSON());
  }
});

test("a set is split, and a bad line does not stop the rest", () => {
  const text = '\ufeff{"id": 7, "rows": ["S.G"], "rule": "step", "reply": "RR"}\r\nnonsense\r\n';
  for (const file of [text, Buffer.from(text, "utf16le")]) {
    const [good, bad] = split(file);
    assert.deepEqual(
      [good.id, grade(good.maze, good.reply).verdict, bad.place],
      [7, "optimal", "line 2"],
    );
    assert.deepEqual([good.error, bad.error], [null, 'expected a JSON object with "rows"']);
    assert.throws(() => read(file), { kind: "Ambiguous", message: /set of 2 levels/ });
  }
  assert.deepEqual(
    split("rule: step\n\nS.G\n\nrule: step\n\nSG").map((it) => solve(it.maze).cost),
    [2, 1],
  );
  assert.equal(split("S.G"), null);
  assert.throws(() => read('{"rows": ["SG"],}'), /trailing comma/);
});

test("a ROS map is read with its picture", () => {
  const picture = Buffer.concat([Buffer.from("P5 3 1 255\n"), Buffer.of(254, 0, 254)]);
  const yaml = (negate) =>
    `image: map.pgm\nresolution: 0.05\nfree_thresh: 0.2\nnegate: ${negate}\n`;
  assert.deepEqual(
    [0, 1].map((negate) => read(yaml(negate), { picture }).grid().tiles),
    [[".#."], ["#.#"]],
  );
});

test("what earlier releases stored opens", () => {
  for (const name of [
    "0.1-glyphs.txt",
    "0.1-thin-walls.txt",
    "level-1.json",
    "level-1.txt",
    "picture-1.png",
    "picture-1.svg",
    "props-1.txt",
  ]) {
    assert.ok(read(bytesOf(`stored/${name}`)) instanceof mazeroll.Level, name);
  }
});
