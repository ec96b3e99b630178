// The colours of the board. Those of the page are in style.css.

const LIGHT = {
  paper: "#ffffff",
  floor: "#eaf4fc",
  ruling: "#cfe0ee",
  wall: "#2b3a4e",
  ink: "#1c2735",
  tile: "#64788e",
  sand: "#e9d8ae",
  pit: "#1c2735",
  mud: "#8a6a3c",
  route: "#0b63b0",
  decision: "#c27400",
  trap: "#a3246f",
  mistake: "#cc3d00",
  goal: "#00795a",
  portal: "#6a4cb8",
  mirror: "#1b8bb5",
  wood: "#e2b274",
  door: "#6b421c",
  brass: "#f7d34a",
  night: "#1c2735",
  snow: "#ffffff",
  glow: "#ffb52e38",
};

const DARK: Palette = {
  ...LIGHT,
  paper: "#121a25",
  floor: "#1a2736",
  ruling: "#273a4f",
  wall: "#8ea4bd",
  ink: "#e6eef7",
  tile: "#9db2c8",
  sand: "#6b5d3a",
  pit: "#05080c",
  mud: "#b98d4c",
  route: "#66b8ff",
  decision: "#ffb83d",
  trap: "#ff85c8",
  mistake: "#ff8a54",
  goal: "#3fd6a6",
  portal: "#b9a2ff",
  mirror: "#7fdcff",
  door: "#9c6630",
};

export type Palette = typeof LIGHT;
export type Ink = keyof Palette;

const system = matchMedia("(prefers-color-scheme: dark)");
const watchers: (() => void)[] = [];
let chosen: "light" | "dark" | undefined;

export function chosenTheme(): string | undefined {
  return chosen;
}

export function isDark(): boolean {
  return chosen ? chosen === "dark" : system.matches;
}

export function palette(): Palette {
  return isDark() ? DARK : LIGHT;
}

/** With anything but `light` or `dark`, the system's theme is followed. */
export function chooseTheme(theme: unknown): void {
  chosen = theme === "light" || theme === "dark" ? theme : undefined;
  document.documentElement.style.colorScheme = chosen ?? "";
  for (const watcher of watchers) watcher();
}

/** Calls it now, and after each change of theme. */
export function themed(paint: () => void): void {
  watchers.push(paint);
  paint();
}

system.addEventListener("change", () => chooseTheme(chosen));
