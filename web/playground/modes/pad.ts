// The ways to ask for a move: buttons, keys and swipes.

import type { StoredLevel } from "mazeroll";
import { element, find } from "../page/dom.js";
import { Geometry, type Point } from "../view/geometry.js";
import { SIDES, WAYS, type Way } from "../view/ways.js";
import { optionOf } from "../work/level.js";

export class Pad {
  readonly #buttons: Map<Way, HTMLButtonElement>;
  #ways: readonly Way[] = SIDES;

  constructor(go: (way: Way) => void) {
    const button = (way: Way): HTMLButtonElement => {
      const made = element(
        "button",
        { ariaLabel: `Move ${way.word}`, onclick: () => go(way) },
        way.arrow,
      );
      made.style.gridArea = `${way.offset[0] + 2} / ${way.offset[1] + 2}`;
      return made;
    };
    this.#buttons = new Map(WAYS.map((way) => [way, button(way)]));
    find("div", "pad").append(...this.#buttons.values());
  }

  /** Offers the ways in which this level's cells have neighbours. */
  fit(level: StoredLevel): void {
    const { shifted } = new Geometry(level);
    const hexagonal = WAYS.filter(({ offset }) => offset[shifted === "rows" ? 1 : 0] !== 0);
    this.#ways = shifted ? hexagonal : optionOf(level, "rule") === "step8" ? WAYS : SIDES;
    for (const [way, button] of this.#buttons) button.hidden = !this.#ways.includes(way);
  }

  ofKey(event: KeyboardEvent): Way | undefined {
    return this.#ways.find((way) => way.keys.includes(event.code));
  }

  ofSwipe([x, y]: Point, [toX, toY]: Point): Way {
    const agreement = ({ offset: [down, right] }: Way): number =>
      ((toX - x) * right + (toY - y) * down) / Math.hypot(down, right);
    return this.#ways.reduce((a, b) => (agreement(b) > agreement(a) ? b : a));
  }
}
