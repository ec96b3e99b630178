// The names, keys and arrows of the eight ways. Which of them is legal is for the library to say.

import type { Cell } from "mazeroll";

export interface Way {
  /** As the library reads it. */
  name: string;
  word: string;
  arrow: string;
  /** In rows and columns. */
  offset: Cell;
  /** Values of `KeyboardEvent.code`, so that they lie in the same place on every keyboard. */
  keys: string[];
}

const way = (name: string, word: string, arrow: string, offset: Cell, ...keys: string[]): Way => ({
  name,
  word,
  arrow,
  offset,
  keys,
});

export const WAYS: readonly Way[] = [
  way("nw", "up-left", "↖", [-1, -1], "KeyQ", "Numpad7", "Home"),
  way("n", "up", "↑", [-1, 0], "ArrowUp", "KeyW", "Numpad8"),
  way("ne", "up-right", "↗", [-1, 1], "KeyE", "Numpad9", "PageUp"),
  way("w", "left", "←", [0, -1], "ArrowLeft", "KeyA", "Numpad4"),
  way("e", "right", "→", [0, 1], "ArrowRight", "KeyD", "Numpad6"),
  way("sw", "down-left", "↙", [1, -1], "KeyZ", "Numpad1", "End"),
  way("s", "down", "↓", [1, 0], "ArrowDown", "KeyS", "Numpad2"),
  way("se", "down-right", "↘", [1, 1], "KeyC", "Numpad3", "PageDown"),
];

export const SIDES = WAYS.filter((it) => it.name.length === 1);

/** Of a move as the library writes it: `r`, `ne`, or `Au` for a piece. */
export function wayOf(move: string): Way {
  return (WAYS.find((it) => it.name === move) ??
    SIDES.find((it) => it.word[0] === move.at(-1))) as Way;
}
