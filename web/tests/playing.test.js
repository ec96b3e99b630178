import assert from "node:assert/strict";
import test from "node:test";
import {
  open,
  paste,
  PHONE,
  pixelsOf,
  press,
  report,
  shows,
  touch,
  visit,
} from "./support/browser.js";

const STOREROOM = "#######\n#@ $ .#\n#     #\n#######";

async function playing(t, text, settings) {
  const page = await visit(t, settings);
  await open(page, text);
  await report(page);
  await page.click("#mode-play");
  await shows(page, "#par", /\d/);
  return page;
}

test("keys play a level, with hints, undo and word of a lost game", async (t) => {
  const page = await playing(t, STOREROOM);
  assert.equal(await page.textContent("#par"), "3");
  await press(page, "ArrowUp");
  await shows(page, "#play-status", "Not up: a wall is in the way.");
  await press(page, "h");
  await shows(page, "#play-status", "Hint: right.");
  await press(page, "s", "d", "d", "d", "w", "a", "a");
  await shows(page, "#play-status", "can no longer be won");
  await press(page, "u");
  await shows(page, "#play-status", "Your move.");
  await press(
    page,
    "ArrowDown",
    "ArrowLeft",
    "ArrowLeft",
    "ArrowUp",
    "ArrowRight",
    "ArrowRight",
    "ArrowRight",
  );
  await shows(page, "#play-status", "Solved, 10 over par.");
  await press(page, "r", "ArrowRight", "ArrowRight", "ArrowRight");
  await shows(page, "#play-status", "Solved in par!");
});

test("swipes play it on a phone, and the piece that is touched moves", async (t) => {
  const page = await playing(t, "rule: pieces\nminimize: moves\n\nA.G.\n...B", PHONE);
  await touch(page, [1, 3], [0, 3]);
  await shows(page, "#spent", /^1$/);
  await touch(page, [0, 0], [0.1, 1]);
  await shows(page, "#play-status", "Solved in par!");
});

test("hexagons have six ways", async (t) => {
  const page = await playing(t, "hex-layout: odd-r\n\nS.\nG.");
  assert.equal(await page.locator("#pad button:visible").count(), 6);
  await page.getByRole("button", { name: "Move down-right" }).click();
  await shows(page, "#play-status", "Solved in par!");
});

test("a level that cannot be played says why", async (t) => {
  const page = await visit(t);
  await open(page, "rule: roll\n\nS..\n...");
  await page.click("#mode-play");
  await press(page, "ArrowRight", "h");
  await shows(page, "#play-status", "Place a goal.");
});

test("a reply is graded, and its first mistake is drawn", async (t) => {
  const page = await visit(t);
  await open(page, "rule: step\n\nS.G\n...");
  await page.click("#mode-grade");
  for (const [reply, verdict, isMistaken] of [
    ["I go right twice.\n**Answer:** R R", "Optimal", false],
    ["<answer>right, down, right, up</answer>", "Longer than the best, by 2", true],
    ["up", "Move 1 is illegal", true],
    ["<b>no idea</b>", "Unreadable", false],
  ]) {
    await page.fill("#reply", reply);
    await shows(page, "#verdict", verdict);
    assert.equal((await pixelsOf(page, "cc3d00")) > 0, isMistaken, reply);
  }
  await paste(page, "Answer: right");
  await shows(page, "#verdict", "does not reach the goal");
  await page.reload();
  await report(page);
  assert.equal(await page.inputValue("#reply"), "Answer: right");
});

test("a level is generated to order, which can be undone", async (t) => {
  const page = await visit(t);
  const before = await report(page);
  for (const [kind, measure] of [
    ["ice", "Moves"],
    ["maze", "Cells"],
    ["pieces", "Moves"],
  ]) {
    await page.click("#show-generate");
    await page.selectOption("#kind", kind);
    for (const bound of ["leastMoves", "mostMoves"]) await page.fill(`[name=${bound}]`, "6");
    await page.click("#make");
    await page.locator("#generate").waitFor({ state: "hidden" });
    assert.equal((await report(page))[measure], "6");
    await page.click("#undo");
    assert.deepEqual(await report(page), before);
  }
});

test("a hard order shows progress and can be cancelled, and a bad one says why", async (t) => {
  const page = await visit(t);
  await page.click("#show-generate");
  for (const bound of ["leastMoves", "mostMoves"]) await page.fill(`[name=${bound}]`, "90");
  await page.click("#make");
  await shows(page, "#generate-status", "the nearest had");
  assert.ok(await page.locator("#progress").evaluate((it) => it.position > 0 && it.position < 1));
  await page.click("#cancel");
  await shows(page, "#generate-status", "Cancelled.");
  await page.fill("[name=walls]", "200");
  await page.click("#make");
  await shows(page, "#generate-status.error", /./);
});
