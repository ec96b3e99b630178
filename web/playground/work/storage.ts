// What the browser keeps between visits. docs/playground.md describes it.

import type { History } from "./history.js";

const KEY = "mazeroll";
const VERSION = 1;
/** How many steps can still be undone, and redone, after a reload. */
const STEPS = 20;
const CHARACTERS_FOR_STEPS = 500_000;

/** Its steps are not checked yet. */
export interface Kept {
  steps: unknown[];
  index: number;
  theme?: unknown;
}

/** A tab reloads its own work, and a new tab opens the latest. Each throws where storage is barred. */
const places = [(): Storage => sessionStorage, (): Storage => localStorage];

function storedText(): string | undefined {
  try {
    return places.map((place) => place().getItem(KEY)).find((text) => text !== null);
  } catch {
    return undefined;
  }
}

export function load(): Kept | undefined {
  const text = storedText();
  if (text === undefined) return undefined;
  const { version, steps, index, theme } = JSON.parse(text) as Record<string, unknown>;
  if (version !== VERSION) {
    throw new Error(
      `its format is version ${String(version)}, and this playground reads version ${VERSION}`,
    );
  }
  if (!Array.isArray(steps) || typeof index !== "number" || !(index in steps))
    throw new Error("it is damaged");
  return { steps, index, theme };
}

/** Keeps what could not be loaded from being written over, and returns it. */
export function setAside(): string {
  const text = storedText() ?? "";
  try {
    localStorage.setItem(`${KEY}.unread`, text);
  } catch {
    // The caller offers it as a file too.
  }
  return text;
}

/** False if the browser would not keep it. */
export function save(history: History, theme: string | undefined): boolean {
  const { steps, index } = history;
  const near = Math.min(
    STEPS,
    Math.floor(CHARACTERS_FOR_STEPS / JSON.stringify(history.work).length),
  );
  // Even a large level keeps the step before it, if there is room: that may be the work that it replaced.
  return [Math.max(near, 1), 0].some((reach) => {
    const first = Math.max(0, index - reach);
    const record = {
      version: VERSION,
      steps: steps.slice(first, index + reach + 1),
      index: index - first,
      theme,
    };
    const text = JSON.stringify(record);
    try {
      for (const place of places) place().setItem(KEY, text);
      return true;
    } catch {
      return false;
    }
  });
}
