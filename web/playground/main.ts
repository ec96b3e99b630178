// The page: it puts the parts together, and hands keys to the present mode.

import { setUpGallery } from "./dialogs/gallery.js";
import { setUpGenerator } from "./dialogs/generate.js";
import { setUpSaving, setUpSharing } from "./dialogs/keep.js";
import { Opener } from "./dialogs/open.js";
import { Edit } from "./modes/edit.js";
import { Grading } from "./modes/grade.js";
import { Play } from "./modes/play.js";
import type { Desk, Mode } from "./page/desk.js";
import { find, isTyping, onClick, setEnabled, toast } from "./page/dom.js";
import { followLink, keepSaving, restore } from "./page/visit.js";
import { capitalised, causeOf } from "./page/words.js";
import { Stage } from "./view/stage.js";
import { chooseTheme, isDark, themed } from "./view/theme.js";
import { LONGEST_TITLE, type Work } from "./work/level.js";
import { Shelf } from "./work/storage.js";
import { Engine, Latest } from "./worker/engine.js";

const ZOOM = 1.5;

const [quick, searches, shelf] = [new Engine(), new Latest(), new Shelf()];
const history = await restore(quick, shelf).catch((error: unknown) => {
  find("p", "loading").textContent = `${capitalised(causeOf(error))}.`;
  throw error;
});
const stage = new Stage(find("canvas", "board"), history.level);
const desk: Desk = { history, stage, shelf, quick, searches, errands: new Engine(), adopt };
const modes = { edit: new Edit(desk), play: new Play(desk), grade: new Grading(desk) };
const title = find("input", "title");
let mode: Mode = modes.edit;
let shown = history.level;

function adopt(work: Work, reply?: string): void {
  document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
  if (reply !== undefined) find("textarea", "reply").value = reply;
  history.put(work);
  stage.fit();
  if (mode === modes.play) stage.canvas.focus({ preventScroll: true });
  const notice = toast(work.title ? `Opened “${work.title}”.` : "Here is the new level.", {
    action: ["Undo", () => history.step(-1)],
  });
  // After another change, its button would undo that one.
  history.addEventListener("change", () => notice.remove(), { once: true });
}

function enter(name: keyof typeof modes): void {
  stage.scene = mode = modes[name];
  document.querySelector("main")?.setAttribute("data-mode", name);
  stage.canvas.setAttribute("aria-describedby", `${name}-help`);
  for (const other of Object.keys(modes)) {
    find("button", `mode-${other}`).ariaPressed = String(other === name);
  }
  mode.refresh();
  stage.redraw();
  if (name === "play") stage.canvas.focus({ preventScroll: true });
}

function showWork(): void {
  if (title.value !== history.work.title) title.value = history.work.title;
  document.title = `${history.work.title || "Untitled level"} · mazeroll`;
  setEnabled("undo", history.canStep(-1));
  setEnabled("redo", history.canStep(1));
  if (shown === history.level) return;
  shown = history.level;
  stage.show(shown);
  mode.refresh();
}

/** The keys that mean the same in every mode. */
function shortcut({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): (() => void) | undefined {
  const keys: Record<string, () => void> =
    ctrlKey || metaKey
      ? { z: () => history.step(shiftKey ? 1 : -1), y: () => history.step(1) }
      : {
          "+": () => stage.zoom(ZOOM),
          "=": () => stage.zoom(ZOOM),
          "-": () => stage.zoom(1 / ZOOM),
          0: () => stage.fit(),
        };
  return keys[key.toLowerCase()];
}

document.addEventListener("keydown", (event) => {
  if (isTyping(event) || event.altKey) return;
  const act = mode.key?.(event) ? () => undefined : shortcut(event);
  if (act) event.preventDefault();
  act?.();
});

document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain");
  if (!text || !mode.paste || isTyping(event)) return;
  event.preventDefault();
  mode.paste(text);
});

title.maxLength = LONGEST_TITLE;
title.oninput = () => history.put({ ...history.work, title: title.value }, title);
history.addEventListener("change", showWork);
for (const name of ["edit", "play", "grade"] as const) {
  onClick(`mode-${name}`, () => mode === modes[name] || enter(name));
}
onClick("undo", () => history.step(-1));
onClick("redo", () => history.step(1));
onClick("zoom-in", () => stage.zoom(ZOOM));
onClick("zoom-out", () => stage.zoom(1 / ZOOM));
onClick("zoom-fit", () => stage.fit());
onClick("theme", () => chooseTheme(isDark() ? "light" : "dark"));
themed(() => (find("button", "theme").ariaPressed = String(isDark())));

setUpGallery(desk);
new Opener(desk);
setUpGenerator(desk);
setUpSaving(desk);
setUpSharing(desk);
keepSaving(desk);
addEventListener("hashchange", () => followLink(desk));

showWork();
enter("edit");
await followLink(desk);
find("p", "loading").remove();
