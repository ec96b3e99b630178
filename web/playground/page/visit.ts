// What a visit begins with, and what is kept for the next.

import { chooseTheme, chosenTheme, themed } from "../view/theme.js";
import { EXAMPLES } from "../work/examples.js";
import { History } from "../work/history.js";
import { fromFragment, holdsWork } from "../work/link.js";
import * as storage from "../work/storage.js";
import { Failure, type Engine } from "../worker/engine.js";
import type { Desk } from "./desk.js";
import { download, toast } from "./dom.js";
import { causeOf } from "./words.js";

const SAVE_AFTER_MS = 250;

/** The work of the last visit, or else the first example. */
export async function restore(engine: Engine): Promise<History> {
  try {
    const kept = storage.load();
    chooseTheme(kept?.theme);
    if (kept)
      return new History(
        await Promise.all(kept.steps.map((step) => engine.run("check", step))),
        kept.index,
      );
  } catch (error) {
    // That is no fault of what was stored.
    if (error instanceof Failure && error.kind === "Crash") throw error;
    const text = storage.setAside();
    const save = (): void => download("unread-work.json", text, "application/json");
    toast(`Your last work could not be opened: ${causeOf(error)}.`, {
      action: ["Save it as a file", save],
      isGrave: true,
    });
  }
  const [{ title, text }] = EXAMPLES;
  return new History([{ title, level: await engine.run("open", text) }]);
}

export function keepSaving(history: History): void {
  let timer: number | undefined;
  let warning: HTMLElement | undefined;
  const save = (): void => {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    if (storage.save(history, chosenTheme())) {
      warning?.remove();
      warning = undefined;
    } else {
      warning ??= toast(
        "This browser is not keeping your work. Save it as a file before you leave.",
        { isGrave: true },
      );
    }
  };
  const saveSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_AFTER_MS);
  };
  history.addEventListener("change", saveSoon);
  themed(saveSoon);
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
}

/** Opens the level in the address, if there is one. */
export async function followLink(desk: Desk): Promise<void> {
  const fragment = location.hash;
  if (!holdsWork(fragment)) return;
  try {
    desk.adopt(await desk.quick.run("check", await fromFragment(fragment)));
  } catch (error) {
    toast(`The link could not be opened: ${causeOf(error)}.`, { isGrave: true });
  }
  // Otherwise a reload would open it again, over the edits made since.
  window.history.replaceState(null, "", location.pathname + location.search);
}
