// What a visit begins with, and what is kept for the next.

import { chooseTheme, chosenTheme } from "../view/theme.js";
import { EXAMPLES } from "../work/examples.js";
import { History } from "../work/history.js";
import type { Work } from "../work/level.js";
import { fromFragment, holdsWork } from "../work/link.js";
import { parse, type Shelf } from "../work/storage.js";
import type { Engine } from "../worker/engine.js";
import type { Desk } from "./desk.js";
import { download, find, onClick, toast } from "./dom.js";
import { causeOf } from "./words.js";

const SAVE_AFTER_MS = 250;

/** The work of the last visit, or else the first example. */
export async function restore(engine: Engine, shelf: Shelf): Promise<History> {
  // This comes first, so that a worker that fails to load is not taken for damaged work.
  const [{ title, text }] = EXAMPLES;
  let history = new History([{ title, level: await engine.run("open", text) }]);
  const { found } = shelf;
  if (found === null) return history;
  try {
    const { steps, index, theme, reply } = parse(found);
    chooseTheme(theme);
    if (typeof reply === "string") find("textarea", "reply").value = reply;
    const outcomes = await Promise.allSettled(steps.map((step) => engine.run("check", step)));
    const sound = (some: typeof outcomes): Work[] =>
      some.flatMap((it) => (it.status === "fulfilled" ? [it.value] : []));
    // One bad step does not take the others with it.
    const [all, upToNow] = [sound(outcomes), sound(outcomes.slice(0, index + 1))];
    if (all.length > 0) history = new History(all, Math.max(0, upToNow.length - 1));
    if (outcomes[index]?.status === "rejected") throw outcomes[index].reason;
  } catch (error) {
    shelf.setAside();
    const save = (): void => download("unread-work.json", found, "application/json");
    toast(`Your last work could not be opened: ${causeOf(error)}.`, {
      action: ["Save it as a file", save],
      isGrave: true,
    });
  }
  return history;
}

export function keepSaving({ history, shelf }: Desk): void {
  const reply = find("textarea", "reply");
  let timer: number | undefined;
  let warning: HTMLElement | undefined;
  const save = (): void => {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    if (shelf.save(history, { theme: chosenTheme(), reply: reply.value })) {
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
  reply.addEventListener("input", saveSoon);
  onClick("theme", saveSoon);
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
