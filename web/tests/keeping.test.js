import assert from "node:assert/strict";
import test from "node:test";
import { deflateSync } from "node:zlib";
import { read } from "mazeroll";
import {
  address,
  loaded,
  open,
  paste,
  press,
  report,
  save,
  savedText,
  shows,
  stroke,
  visit,
} from "./support/browser.js";
import { bytesOf, linesOf, pathOf } from "./support/data.js";

const WALK = "rule: step\n\nS...G\n.....\n";
/** What the stored samples hold. */
const SAMPLE = "rule: roll\nminimize: moves\nlegend: $=crate\n\nS$.G.\n.1/.1\n";
const labels = (page) =>
  page.locator("#readings .card > span:not(.muted, .picture)").allTextContents();
const fragmentOf = (work) => `#v1=${deflateSync(JSON.stringify(work)).toString("base64url")}`;

test("an ambiguous file offers its readings as buttons", async (t) => {
  const page = await visit(t);
  await paste(page, "S.G.");
  await shows(page, "#open-status", "rolled or walked");
  assert.deepEqual(await labels(page), ["Rolled", "Walked"]);
  await page.getByRole("button", { name: "Walked" }).click();
  assert.equal((await report(page)).Cells, "2");

  for (const { file, options } of linesOf("inputs/text-cases.jsonl").filter(
    (it) => it.cost === "error",
  )) {
    await page.click("#show-open");
    await page
      .locator("#reading-options")
      .evaluate(
        (it, text) => (it.value = text),
        options[0] === "--rule" ? `rule: ${options[1]}` : "weights: true",
      );
    await page.setInputFiles("#file", pathOf(`inputs/${file}`));
    await shows(page, "#open-status", "Choose a reading");
    assert.ok((await labels(page)).length >= 2, file);
    await press(page, "Escape");
  }
});

test("a picture is shown with its grid over it", async (t) => {
  const page = await visit(t);
  for (const file of ["plot-with-axes.png", "svg-lines.svg", "scaled.jpg"]) {
    await page.setInputFiles("#file", pathOf(`inputs/${file}`));
    await page.locator("#readings .picture canvas").waitFor();
    await page.click("#readings .card");
    assert.deepEqual(read(await savedText(page)).grid(), read(bytesOf(`inputs/${file}`)).grid());
  }
});

test("a dropped set gives each level, and its reply", async (t) => {
  const page = await visit(t);
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    const lines = [
      '{"rows": ["S?G"]}',
      '{"id": "b", "rows": ["S.G"], "rule": "step", "reply": "right"}',
    ];
    data.items.add(new File([lines.join("\n")], "set.jsonl"));
    return data;
  });
  await page.dispatchEvent("#board", "drop", { dataTransfer });
  await shows(page, "#open-status.error", "column 2");
  await page.fill("#entry", "2");
  await page.click("#readings .card");
  await page.click("#mode-grade");
  await shows(page, "#verdict", "does not reach the goal");
  assert.equal(await page.inputValue("#title"), "b");
});

test("each saved file opens as the level", async (t) => {
  const page = await visit(t);
  await open(page, SAMPLE);
  await page.fill("#title", "../Ice & <crates>");
  for (const [format, ending, show] of [
    ["text", "txt"],
    ["png", "png", "audit"],
    ["svg", "svg", "animated"],
  ]) {
    const { name, bytes } = await save(page, `#save-${format}`, show);
    assert.deepEqual([name, read(bytes).toText()], [`Ice-crates.${ending}`, SAMPLE]);
  }
});

test("work survives a reload, and so does the way back", async (t) => {
  const page = await visit(t);
  const example = await page.inputValue("#title");
  await open(page, WALK);
  await stroke(page, [0, 2]);
  await page.reload();
  assert.equal((await report(page)).Cells, "6");

  // A new tab opens the latest work, and each then keeps its own.
  const other = await page.context().newPage();
  await other.goto(address);
  await loaded(other);
  await stroke(other, [1, 2]);
  await other.reload();
  await page.reload();
  assert.deepEqual([(await report(page)).Cells, (await report(other)).Cells], ["6", "–"]);
  await press(page, "Control+z", "Control+z");
  assert.equal(await page.inputValue("#title"), example);
});

test("a link holds the level and its title, which stays text", async (t) => {
  const [page, title] = [await visit(t), '<img src=x onerror="throw 1">'];
  await open(page, SAMPLE);
  await page.fill("#title", title);
  await page.click("#show-share");
  await page.waitForFunction(() => document.querySelector("#link").value);
  const other = await visit(t, { fragment: new URL(await page.inputValue("#link")).hash });
  await shows(other, ".toast", title);
  assert.deepEqual(
    [await savedText(other), await other.inputValue("#title"), other.url()],
    [SAMPLE, title, address],
  );
  assert.equal(await other.locator("img").count(), 1);
  await other.click("#undo");
  assert.notEqual(await other.inputValue("#title"), title);
});

test("a bad link says why, and leaves the work alone", async (t) => {
  const page = await visit(t);
  const [before, level] = [await savedText(page), read(WALK).toJSON()];
  for (const [fragment, cause] of [
    [fragmentOf({ title: "", level }).slice(0, -9), "cut short"],
    ["#v2=abc", "version 2"],
    [fragmentOf([1]), "holds no level"],
    [
      fragmentOf({ title: "", level: { ...level, options: { "<b>": ["x"] } } }),
      '"<b>" is no option',
    ],
    [fragmentOf("x".repeat(70 << 20)), "too much"],
  ]) {
    await page.evaluate((fragment) => (location.hash = fragment), fragment);
    await shows(page, ".toast", cause);
    await page.click(".toast button");
  }
  assert.equal(await savedText(page), before);
});

test("the stored link and the stored work of version 1 open whole", async (t) => {
  const linked = await visit(t, {
    fragment: bytesOf("stored/playground-link-1.txt").toString().trim(),
  });
  const kept = await visit(t, { stored: bytesOf("stored/playground-work-1.json").toString() });
  for (const page of [linked, kept]) {
    assert.deepEqual(
      [await page.inputValue("#title"), await savedText(page)],
      ["Crème glacée", SAMPLE],
    );
  }
  assert.equal(await kept.getAttribute("#theme", "aria-pressed"), "true");
  await kept.click("#redo");
  assert.equal(await savedText(kept), WALK);
});

test("work that cannot be read is set aside, and not written over", async (t) => {
  const stored = '{"version":2,"levels":[]}';
  const page = await visit(t, { stored });
  await shows(page, ".toast", "version 2");
  assert.equal(await page.evaluate(() => localStorage.getItem("mazeroll.unread")), stored);
});

test("one bad step does not take the others with it", async (t) => {
  const steps = [
    { title: "kept", level: read(WALK).toJSON() },
    { title: "", level: {} },
  ];
  const page = await visit(t, { stored: JSON.stringify({ version: 1, steps, index: 0 }) });
  assert.equal(await savedText(page), WALK);
});

test("the work of a closed tab outlives the edits of another", async (t) => {
  const page = await visit(t);
  const other = await page.context().newPage();
  await other.goto(address);
  await loaded(other);
  await other.fill("#title", "From the other tab");
  await other.reload();
  await other.close();
  await page.fill("#title", "From this one");
  await page.reload();
  await loaded(page);
  await page.click("#show-gallery");
  await shows(page, "#gallery .card", "From the other tab");
});
