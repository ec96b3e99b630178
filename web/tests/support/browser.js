// The built playground, served to this machine and opened in Chromium.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import { chromium } from "playwright-core";

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
assert.ok(executablePath, "install chromium, or name a browser in CHROMIUM");

const browser = await chromium.launch({ executablePath });
const servers = [];
after(() => Promise.all([browser.close(), ...servers.map((server) => server.dispose())]));

async function serve(servedir) {
  servers.push(await esbuild.context({}));
  const { port } = await servers.at(-1).serve({ servedir, host: "127.0.0.1", port: 0 });
  return `http://127.0.0.1:${port}/`;
}

export const address = await serve(fileURLToPath(new URL("../../site", import.meta.url)));

/** A page that can load the files of this folder. */
export async function blankPage(test, folder) {
  const page = await browser.newPage();
  test.after(() => page.close());
  await page.goto(await serve(folder));
  return page;
}

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** A first visit. The test fails if the page throws, breaks its own policy or loads from elsewhere. */
export async function visit(test, { fragment = "", stored, ...settings } = {}) {
  const localStorage = stored === undefined ? [] : [{ name: "mazeroll", value: stored }];
  const storageState = {
    cookies: [],
    origins: [{ origin: new URL(address).origin, localStorage }],
  };
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    storageState,
    ...settings,
  });
  const faults = [];
  context.setDefaultTimeout(60_000);
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on(
    "request",
    (request) =>
      request.url().replace("blob:", "").startsWith(address) || faults.push(request.url()),
  );
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(address + fragment);
  await loaded(page);
  return page;
}

export async function loaded(page) {
  await page.locator("#loading").waitFor({ state: "detached" });
}

/** Waits until the element shows this text. */
export async function shows(page, selector, hasText) {
  try {
    await page.locator(selector, { hasText }).first().waitFor();
  } catch {
    assert.fail(
      `${selector} shows ${JSON.stringify(await page.locator(selector).allTextContents())}, not ${hasText}`,
    );
  }
}

/** The outcome and the figures, once they are those of the present level. */
export async function report(page) {
  await page.locator('#report[aria-busy="false"]').waitFor();
  const texts = (selector) => page.locator(selector).allTextContents();
  const [[outcome], names, values] = await Promise.all(
    ["#outcome", "#figures dt", "#figures dd"].map(texts),
  );
  return { outcome, ...Object.fromEntries(names.map((name, index) => [name, values[index]])) };
}

/** Pastes on the page itself. */
export async function paste(page, text) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

/** Opens a level that has just one reading. */
export async function open(page, text) {
  await paste(page, text);
  await page.locator("#open").waitFor({ state: "hidden" });
}

/** Where a point of a board of squares is on the page. A cell's middle has whole numbers. */
export async function placeOf(page, [row, col]) {
  const { x, y, width, height } = await page.locator("#board").boundingBox();
  const [rows, cols] = await Promise.all(
    ["#rows", "#cols"].map(async (it) => Number(await page.inputValue(it))),
  );
  const side = Math.min((width - 32) / cols, (height - 32) / rows, 76);
  return [
    x + width / 2 + (col + 0.5 - cols / 2) * side,
    y + height / 2 + (row + 0.5 - rows / 2) * side,
  ];
}

export async function choose(page, brush) {
  await page
    .locator(".brush")
    .filter({ has: page.getByText(brush, { exact: true }) })
    .click();
}

/** One stroke of the mouse through these points. */
export async function stroke(page, ...cells) {
  for (const [index, cell] of cells.entries()) {
    await page.mouse.move(...(await placeOf(page, cell)));
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

/** One touch through these points. */
export async function touch(page, ...cells) {
  await page.locator("#board").scrollIntoViewIfNeeded();
  const device = await page.context().newCDPSession(page);
  for (const [index, cell] of cells.entries()) {
    const [x, y] = await placeOf(page, cell);
    await device.send("Input.dispatchTouchEvent", {
      type: index === 0 ? "touchStart" : "touchMove",
      touchPoints: [{ x, y }],
    });
  }
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** The file that the page saves, as `{ name, bytes }`. */
export async function save(page, button, show = "level") {
  await page.click("#show-save");
  await page.selectOption("#show", show);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  await press(page, "Escape");
  return {
    name: download.suggestedFilename(),
    bytes: Buffer.concat(await (await download.createReadStream()).toArray()),
  };
}

export async function savedText(page) {
  return (await save(page, "#save-text")).bytes.toString();
}

/** How many pixels of the board have this colour. */
export async function pixelsOf(page, hex) {
  await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
  return page.locator("#board").evaluate((canvas, hex) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const rgb = hex.match(/\w\w/g).map((digits) => parseInt(digits, 16));
    return data.filter(
      (_, at) => at % 4 === 0 && rgb.every((value, channel) => data[at + channel] === value),
    ).length;
  }, hex);
}
