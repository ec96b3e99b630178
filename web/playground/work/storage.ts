// What the browser keeps between visits. docs/playground.md describes it.

import type { History } from "./history.js";

const KEY = "mazeroll";
const VERSION = 1;
/** How many steps can still be undone, and redone, after a reload. */
const STEPS = 20;
const OTHER_VISITS = 6;
/** For those steps, and again for those visits. A browser keeps about five million. */
const CHARACTERS = 500_000;

/** The works in it are not checked yet. */
export interface Kept {
  steps: unknown[];
  index: number;
  theme?: unknown;
  reply?: unknown;
  /** Tells the tab that wrote it from others. */
  visit?: unknown;
  /** What other visits last worked on, the latest first. */
  others: { visit?: unknown; work?: unknown }[];
}

/** A tab reloads its own work, and a new tab opens the latest. */
const PLACES = ["sessionStorage", "localStorage"] as const;

function textIn(place: (typeof PLACES)[number]): string | null {
  try {
    return window[place].getItem(KEY);
  } catch {
    // Storage may be barred.
    return null;
  }
}

export function parse(text: string): Kept {
  const { version, steps, index, others, ...rest } = JSON.parse(text) as Record<string, unknown>;
  if (version !== VERSION) {
    throw new Error(
      `its format is version ${String(version)}, and this playground reads version ${VERSION}`,
    );
  }
  if (!Array.isArray(steps) || typeof index !== "number" || !(index in steps)) {
    throw new Error("it is damaged");
  }
  return { ...rest, steps, index, others: Array.isArray(others) ? others.filter(Boolean) : [] };
}

function readable(text: string | null): Kept | undefined {
  try {
    return parse(text ?? "");
  } catch {
    return undefined;
  }
}

export class Shelf {
  /** What this visit began with. */
  readonly found = textIn("sessionStorage") ?? textIn("localStorage");
  readonly #visit =
    readable(textIn("sessionStorage"))?.visit ?? Math.random().toString(36).slice(2);

  /** Keeps what could not be loaded from being written over. */
  setAside(): void {
    try {
      localStorage.setItem(`${KEY}.unread`, this.found ?? "");
    } catch {
      // It is offered as a file too.
    }
  }

  /** So that no tab writes over the work of one that has been closed. */
  others(): Kept["others"] {
    const last = readable(textIn("localStorage"));
    const all = last ? [{ visit: last.visit, work: last.steps[last.index] }, ...last.others] : [];
    return all.filter(({ visit }) => visit !== this.#visit).slice(0, OTHER_VISITS);
  }

  /** False if the browser would not keep it for another visit. */
  save({ steps, index, work }: History, rest: Pick<Kept, "theme" | "reply">): boolean {
    const near = Math.min(STEPS, Math.floor(CHARACTERS / JSON.stringify(work).length));
    let room = CHARACTERS;
    const others = this.others().filter((other) => (room -= JSON.stringify(other).length) > 0);
    const record = (reach: number): string => {
      const first = Math.max(0, index - reach);
      const kept = { steps: steps.slice(first, index + reach + 1), index: index - first };
      return JSON.stringify({
        version: VERSION,
        ...kept,
        visit: this.#visit,
        ...(reach > 0 && { ...rest, others }),
      });
    };
    // Even a large level keeps the step before it, if there is room: that may be the work that it replaced.
    const full = record(Math.max(near, 1));
    return PLACES.map((place) => write(place, full) || write(place, record(0))).every(Boolean);
  }
}

function write(place: (typeof PLACES)[number], text: string): boolean {
  try {
    window[place].setItem(KEY, text);
    return true;
  } catch {
    return false;
  }
}
