import assert from "node:assert/strict";
import test from "node:test";
import {
  audit,
  countLuck,
  draw,
  generate,
  generateMany,
  grade,
  hint,
  MazeError,
  play,
  prepare,
  read,
  rollDistance,
  solve,
  split,
} from "mazeroll";
import { bytesOf, linesOf } from "./support/data.js";
import { seeded } from "./support/random.js";

const WALK = "rule: step\n\nS.G";
const freed = read(WALK);
freed.free();

const CASES = [
  [() => solve("S..\n.?G"), "UnknownGlyph", /line 2, column 2/, { line: 2, column: 2 }],
  [() => solve("S.G"), "Ambiguous", /give `rule`/, { options: ["rule"] }],
  [
    () => solve(WALK, { goalStop: true }),
    "InvalidOption",
    /"goalStop" is no option; is `goalStops` meant/,
  ],
  [() => solve(WALK, { start: [0, NaN] }), "InvalidOption", /`start` must be/],
  [() => solve(WALK, { stateLimit: NaN }), "InvalidOption", /`stateLimit` must be/],
  [() => solve(WALK, { start: [0, 2 ** 32] }), "InvalidOption", /`start` must be/],
  [() => solve(WALK, "step"), "InvalidOption", /options must be an object, not string/],
  [() => solve(read(WALK), { legend: { x: "wall" } }), "InvalidOption", /already read/],
  [() => solve(undefined), "InvalidOption", /a maze must be/],
  [() => solve(freed), "InvalidOption", /freed/],
  [() => solve([]), "Empty", /./],
  [() => play(WALK, { wasd: true }), "InvalidOption", /`wasd` is only for a reply/],
  [
    () => rollDistance("S.G.", [0, 0], [0, 2], { rule: "step" }),
    "InvalidOption",
    /`rule` is no option of this call/,
  ],
  [() => read(new Uint8Array(2 ** 31)), "TooLarge", /bytes/],
  [() => read(Array(2 ** 15).fill(".".repeat(2 ** 15))), "TooLarge", /cells/],
  [() => read(Array(2 ** 32 - 1)), "InvalidOption", /row 0/],
  [() => read(["S.", undefined, ".G"]), "InvalidOption", /row 1/],
  [() => read([[0, 0, 0, 2]]), "UnknownGlyph", /^line 1, column 4/, { line: 1, column: 4 }],
  [
    () =>
      read([
        ["S", "."],
        ["?", "G"],
      ]),
    "UnknownGlyph",
    /^line 2, column 1/,
    { line: 2, column: 1 },
  ],
  [
    () =>
      solve("S.\n.G", {
        weights: [
          [1, 1],
          [1.4, 1],
        ],
      }),
    "InvalidOption",
    /cell \(1, 0\) has "1.4"/,
  ],
  [() => solve([[0, 0], [0]]), "Ragged", /line 2/],
  [
    () =>
      solve([
        [0, 0],
        [0, 2],
      ]),
    "UnknownGlyph",
    /line 2.*emptyIds/,
  ],
  [
    () =>
      solve([
        [0, 0],
        [0, null],
      ]),
    "Malformed",
    /cell \(1, 1\)/,
  ],
  [() => solve([[0, 0], "00"]), "InvalidOption", /row 1/],
  [() => solve(Array(2 ** 16).fill(new Uint8Array(2 ** 16))), "TooLarge", /past the limit/],
  [() => rollDistance("..", [0, 0], [5, 0]), "OutOfBounds", /\(5, 0\)/],
  [() => rollDistance(".#", [0, 0], [0, 1]), "Blocked", /\(0, 1\)/],
  [
    () => rollDistance("..", [0, -1], [0, 1]),
    "InvalidOption",
    /`start` must be a row and a column/,
  ],
  [() => rollDistance("..", [0, 0.5], [0, 1]), "InvalidOption", /`start` must be/],
  [() => rollDistance("..", [0, 0]), "InvalidOption", /`dest` must be given/],
  [() => countLuck(WALK, -1), "InvalidOption", /`k` must be/],
  [() => audit(WALK, { spareWalls: "yes" }), "InvalidOption", /`spareWalls` must be true or false/],
  [
    () => audit("A.....\n.B..#.\n...C.G", { rule: "pieces", stateLimit: 5 }),
    "StateLimit",
    /`stateLimit`/,
  ],
  [() => grade(WALK, 7), "InvalidOption", /a reply must be/],
  [() => hint(WALK, "up"), "InvalidOption", /move 1 is illegal/],
  [() => play(WALK).move("sideways"), "UnknownGlyph", /is not a move/],
  [() => prepare("######\n#@$ .#\n######"), "InvalidOption", /props/],
  [() => draw(WALK, { show: "route" }), "InvalidOption", /`show` must be/],
  [() => generate("lava", { rows: 5, cols: 5 }), "InvalidOption", /"lava" is not/],
  [() => generate("ice", { rows: 5 }), "InvalidOption", /`cols` must be given/],
  [
    () => generate("maze", { rows: 5, cols: 5, crates: 1 }),
    "InvalidOption",
    /"crates" is no option/,
  ],
  [() => generate("maze", { rows: 5, cols: 5, count: 2 }), "InvalidOption", /generateMany/],
  [() => generate("maze", { rows: 5, cols: 5, seed: 2 ** 60 }), "InvalidOption", /`seed` must be/],
  [() => generate("ice", { rows: 4, cols: 4, moves: 40, attempts: 9 }), "OrderNotMet", /nearest/],
  ...["maze", "ice", "pieces"].map((kind) => [
    () => generateMany(kind, { rows: 2 ** 16, cols: 2 ** 16 }, 1),
    "TooLarge",
    /limit/,
  ]),
];

test("bad input throws its kind, place and cause, and the module goes on", () => {
  for (const [call, kind, message, more] of CASES) {
    assert.throws(call, MazeError, String(call));
    assert.throws(call, { name: "MazeError", kind, message, ...more }, String(call));
    assert.equal(solve(WALK).cost, 2);
  }
});

test("a cost that a number would round is refused", () => {
  const [rows, cols] = [4, 2 ** 20];
  const weights = Array(rows).fill(new Uint32Array(cols).fill(2 ** 32 - 1));
  const snake = [
    ".".repeat(cols),
    `${"#".repeat(cols - 1)}.`,
    ".".repeat(cols),
    `.${"#".repeat(cols - 1)}`,
  ];
  assert.throws(() => solve(snake, { weights, start: [0, 0], goal: [3, 0] }), {
    kind: "CostOverflow",
  });
});

test("damaged files never crash the module", () => {
  const random = seeded(3);
  for (const { file } of ["cases", "text-cases", "picture-cases"].flatMap((it) =>
    linesOf(`inputs/${it}.jsonl`),
  )) {
    for (let round = 0; round < 12; round++) {
      const bytes = bytesOf(`inputs/${file}`);
      bytes[Math.floor(random() * Math.min(bytes.length, 200))] = 256 * random();
      try {
        split(bytes);
        audit(bytes.subarray(0, round % 3 ? undefined : random() * bytes.length), { rule: "step" });
      } catch (error) {
        assert.ok(error instanceof MazeError, `${file}: ${error}`);
      }
    }
  }
});
