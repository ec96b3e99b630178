import assert from "node:assert/strict";
import test from "node:test";
import { read } from "mazeroll";
import {
  choose,
  open,
  PHONE,
  pixelsOf,
  placeOf,
  press,
  report,
  savedText,
  shows,
  stroke,
  touch,
  visit,
} from "./support/browser.js";

const ROUTE = "0b63b0";
const drawing = async (page) => (await savedText(page)).split("\n\n")[1].trim();

test("each level of the gallery has a solution, and the README's two their answers", async (t) => {
  const page = await visit(t);
  assert.equal((await report(page)).outcome, "One best solution");
  const found = {};
  for (let index = 0, count = 1; index < count; index++) {
    await page.click("#show-gallery");
    await page.locator("#gallery .card").nth(index).click();
    count = await page.locator("#gallery .card").count();
    found[await page.inputValue("#title")] = await report(page);
  }
  for (const [title, { outcome }] of Object.entries(found)) {
    assert.match(outcome, /best solution/, title);
  }
  assert.deepEqual([found["The rolling ball"].Cells, found["Count Luck"].Decisions], ["12", "3"]);
});

test("the answers follow each stroke, and a stroke is undone whole", async (t) => {
  const page = await visit(t);
  await open(page, "rule: step\n\nS...G\n.....\n.....");
  const first = {
    outcome: "One best solution",
    Cells: "4",
    "Best routes": "1",
    Decisions: "4",
    Traps: "0",
  };
  assert.deepEqual(await report(page), first);
  const straight = await pixelsOf(page, ROUTE);

  await stroke(page, [0, 2], [1, 2]);
  assert.deepEqual(await report(page), {
    ...first,
    outcome: "Several best solutions",
    Cells: "8",
    "Best routes": "9",
    Decisions: "5 to 7",
  });
  assert.ok((await pixelsOf(page, ROUTE)) > straight);
  await stroke(page, [2, 2]);
  assert.deepEqual(await report(page), {
    outcome: "No solution",
    Cells: "–",
    "Best routes": "0",
    Decisions: "–",
    Traps: "6",
  });

  await press(page, "Control+z", "Control+z");
  assert.deepEqual(await report(page), first);
  await page.click("#redo");
  assert.equal(await drawing(page), "S.#.G\n..#..\n.....");
  await stroke(page, [1, 2], [1, 4]);
  assert.equal(await drawing(page), "S.#.G\n.....\n.....");
});

test("each brush paints its thing", async (t) => {
  const page = await visit(t);
  await open(page, "rule: roll\n\nS.......\n........\n#.......\n.......G");
  const rows = [
    ["Stop", "Pit", "Mirror /", "Mirror \\", "Up", "Right", "Down", "Left"],
    ["Crate", "Target", "Key", "Door", "Switch", "Gate", "Open gate", "Crack"],
    ["Erase", "Start", "Goal", "Portal", "Portal", "Mark"],
  ];
  for (const [row, brushes] of rows.entries()) {
    for (const [col, brush] of brushes.entries()) {
      if (brush !== brushes[col - 1]) await choose(page, brush);
      await stroke(page, [row, col]);
    }
  }
  await choose(page, "Thin wall");
  await stroke(page, [2.45, 0], [2.45, 1]);
  assert.deepEqual(read(await savedText(page)).grid(), {
    version: 2,
    tiles: ["_O/\\^>v<", "........", "........", "........"],
    start: [2, 1],
    goals: [
      [2, 2],
      [3, 7],
    ],
    portals: [
      [
        [2, 3],
        [2, 4],
      ],
    ],
    thin_walls: [
      [
        [2, 0],
        [3, 0],
      ],
      [
        [2, 1],
        [3, 1],
      ],
    ],
    marks: [[[2, 5], "A"]],
    props: [
      "Crate",
      "Target",
      { Key: "a" },
      { Door: "A" },
      "Switch",
      "Gate",
      "OpenGate",
      "Crack",
    ].map((prop, col) => [[1, col], prop]),
  });
});

test("the rule, the options and the size can be changed", async (t) => {
  const page = await visit(t);
  await open(page, "rule: roll\n\nS..\n.G.\n...");
  assert.equal((await report(page)).outcome, "No solution");
  for (const [rule, cost] of [
    ["step8", "1.41"],
    ["hex even-r", "1"],
    ["pieces", "–"],
    ["step", "2"],
  ]) {
    await page.selectOption("#rule", rule);
    assert.equal((await report(page)).Cells, cost, rule);
  }
  await choose(page, "Weight");
  await stroke(page, [1, 1]);
  assert.equal((await report(page)).Cost, "6");

  await page.click("#more summary");
  await page.fill("#options", "turn-cost: ten");
  await press(page, "Tab");
  await shows(page, "#options-error", /must be a whole number/);
  await page.fill("#options", "turn-cost: 10");
  await press(page, "Tab");
  await shows(page, "#figures dd", /^16$/);

  await page.fill("#cols", "1");
  await press(page, "Enter");
  assert.equal((await report(page)).outcome, "Place a goal.");
  await page.click("#undo");
  await page.fill("#rows", "4");
  await press(page, "Enter");
  assert.equal(
    await savedText(page),
    "rule: step\nweights: 1,1,1\nweights: 1,5,1\nweights: 1,1,1\nweights: 1,1,1\nturn-cost: 10\n\nS..\n.G.\n...\n...\n",
  );
});

test("the keyboard alone can paint", async (t) => {
  const page = await visit(t);
  await open(page, "rule: step\n\nS...\n...G");
  const tabTo = async (selector) => {
    for (
      let count = 0;
      !(await page.locator(selector).evaluate((it) => it === document.activeElement));
      count++
    ) {
      assert.ok(count < 60, `${selector} cannot be reached`);
      await press(page, "Tab");
    }
  };
  await tabTo("#board");
  await press(page, "ArrowRight", "Space", "Shift+ArrowRight", "Shift+ArrowRight", "Delete");
  await shows(page, "#spoken", "Row 0, column 3: floor");
  await press(page, "Tab", "ArrowRight", "Shift+Tab", "Shift+ArrowDown");
  await shows(page, "#spoken", "thin wall down");
  const { tiles, thin_walls } = read(await savedText(page)).grid();
  assert.deepEqual(
    [tiles, thin_walls],
    [
      [".##.", "...."],
      [
        [
          [0, 3],
          [1, 3],
        ],
      ],
    ],
  );
});

test("a phone paints by touch, and nothing is wider than its screen", async (t) => {
  const page = await visit(t, PHONE);
  await open(page, "rule: step\n\nS...G\n.....\n.....");
  await touch(page, [0, 2], [1, 2]);
  await shows(page, "#brief", "cells: 8");
  for (const button of [
    "#mode-play",
    "#mode-grade",
    "#mode-edit",
    "#show-gallery",
    "#show-open",
    "#show-generate",
    "#show-save",
    "#show-share",
  ]) {
    await page.tap(button);
    const overflow = () =>
      [document.documentElement, ...document.querySelectorAll("dialog[open]")].map(
        (it) => it.scrollWidth - it.clientWidth,
      );
    assert.equal(Math.max(...(await page.evaluate(overflow))), 0, button);
    await press(page, "Escape");
  }
});

test("the theme follows the system, until another is chosen", async (t) => {
  const page = await visit(t, { colorScheme: "dark" });
  const floors = async () => [
    (await pixelsOf(page, "1a2736")) > 0,
    (await pixelsOf(page, "eaf4fc")) > 0,
  ];
  assert.deepEqual(await floors(), [true, false]);
  await page.click("#theme");
  await page.reload();
  await report(page);
  assert.deepEqual(await floors(), [false, true]);
});

test("a search that is too large says so, and never holds up an edit", async (t) => {
  const page = await visit(t);
  const crowded = [
    "ABCD........",
    "EHIJ........",
    ...Array(4).fill(".".repeat(12)),
    "......G.....",
    ...Array(5).fill(".".repeat(12)),
  ];
  await open(page, `rule: pieces\nstate-limit: 2000000000\n\n${crowded.join("\n")}`);
  await shows(page, "#outcome", "Solving…");
  await page.fill("#options", "state-limit: 1000");
  await press(page, "Tab");
  await shows(page, "#outcome", "too large");
  await page.selectOption("#rule", "step");
  assert.equal((await report(page)).Cells, "12");

  await page.fill("#rows", "1000000");
  await press(page, "Enter");
  assert.match(await page.locator("#rows").evaluate((it) => it.validationMessage), /too large/);
});

test("any two brushes on one cell leave a level that can be saved", async (t) => {
  const page = await visit(t);
  await open(page, "rule: roll\n\nS..G");
  for (const brush of [
    "Key",
    "Door",
    "Gate",
    "Open gate",
    "Key",
    "Crate",
    "Mark",
    "Stop",
    "Goal",
  ]) {
    await choose(page, brush);
    await stroke(page, [0, 1]);
  }
  assert.deepEqual(
    read(await savedText(page))
      .grid()
      .props.map(([, prop]) => prop),
    [{ Key: "a" }, "OpenGate", "Crate"],
  );
});

test("what is typed counts before a click on the board, and leaves the rule alone", async (t) => {
  const page = await visit(t);
  await open(page, "rule: roll\n\nS..\n..G");
  await page.click("#more summary");
  await page.fill("#options", "turn-cost: 5");
  await stroke(page, [1, 0]);
  await shows(page, "#outcome", "“turn-cost” does not apply to the rule roll");
  assert.equal(await savedText(page), "rule: roll\nturn-cost: 5\n\nS..\n#.G\n");
});

test("an undo ends the stroke that is under way", async (t) => {
  const page = await visit(t);
  await open(page, "rule: step\n\nS...G");
  await page.mouse.move(...(await placeOf(page, [0, 1])));
  await page.mouse.down();
  await press(page, "Control+z", "Control+z");
  await page.mouse.move(...(await placeOf(page, [3, 3])));
  await page.mouse.up();
  await page.click("#redo");
  assert.equal(await drawing(page), "S...G");
});

test("a move across an edge that wraps is drawn", async (t) => {
  const page = await visit(t);
  await open(page, "rule: step\nwrap: left-right\n\nS#.G");
  await report(page);
  const withRoute = await pixelsOf(page, ROUTE);
  await page.getByLabel("Solution", { exact: true }).and(page.locator("input")).uncheck();
  assert.ok(withRoute > (await pixelsOf(page, ROUTE)) + 100);
});
