// How quickly the playground follows a stroke on 100², as the rows of docs/benchmarks.md.

import test from "node:test";
import { generate, read } from "mazeroll";
import { choose, open, placeOf, report, visit } from "../tests/support/browser.js";
import { randomWalls, seeded } from "../tests/support/random.js";

const STROKES = 40;

const walls = randomWalls(seeded(7), 100, 100, 0.2);
walls[0][0] = walls[0][1] = walls[99][98] = walls[99][99] = 0;
const scattered = (options) => read(walls, { start: [0, 0], goal: [99, 99], ...options });

const LEVELS = [
  ["ice, 20% walls", scattered({ rule: "roll" }), "Wall"],
  ["on foot, 20% walls", scattered({ rule: "step" }), "Wall"],
  ["hexagons, 20% walls", scattered({ hexLayout: "odd-r" }), "Wall"],
  [
    "a maze of thin walls",
    generate("maze", { rows: 100, cols: 100, thinWalls: true, seed: 7 }),
    "Thin wall",
  ],
];

/** In the page: times each frame's script, and each way from a press to its answer. */
function watch() {
  const [paints, answers, request] = [[], [], requestAnimationFrame];
  Object.assign(window, { paints, answers });
  window.requestAnimationFrame = (paint) =>
    request(() => {
      const begun = performance.now();
      paint();
      // Reading a pixel makes the canvas finish its drawing.
      document.querySelector("#board").getContext("2d").getImageData(0, 0, 1, 1);
      paints.push(performance.now() - begun);
    });
  let pressed;
  addEventListener("pointerdown", () => (pressed = performance.now()), true);
  const section = document.querySelector("#report");
  const note = () => section.ariaBusy === "false" && answers.push(performance.now() - pressed);
  new MutationObserver(note).observe(section, { attributes: true });
}

const median = (times) => `${times.toSorted((a, b) => a - b)[times.length >> 1].toFixed(1)}ms`;

test("editing", async (t) => {
  console.log(
    "| Level of 100² | Painting the board | From a stroke to its answers |\n|---|--:|--:|",
  );
  for (const [name, level, brush] of LEVELS) {
    const page = await visit(t);
    await open(page, level.toText());
    await choose(page, brush);
    await report(page);
    await page.evaluate(watch);
    for (let stroke = 0; stroke < STROKES; stroke++) {
      // Every second one takes the last back, so that the level stays as it is.
      await page.mouse.click(...(await placeOf(page, [30.4 + (stroke >> 1), 50])));
      await report(page);
    }
    const times = await page.evaluate(() => [window.paints, window.answers]);
    console.log(`| ${name} | ${times.map(median).join(" | ")} |`);
    await page.close();
  }
});
