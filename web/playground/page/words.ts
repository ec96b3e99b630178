import type { StoredLevel } from "mazeroll";
import { optionOf } from "../work/level.js";
import { Failure } from "../worker/engine.js";

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function figure(number: number): string {
  return number.toLocaleString("en", { maximumFractionDigits: 2 });
}

/** What a cost is counted in. */
export function measureOf(level: StoredLevel): string {
  if (optionOf(level, "minimize") === "moves") return "Moves";
  return level.options.weights || level.options["turn-cost"] ? "Cost" : "Cells";
}

/** With each option spelled as it is typed here: `turn-cost`. */
export function causeOf(error: unknown): string {
  const dashed = (name: string): string =>
    name.replace(/(?<=[a-z])[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const message = error instanceof Error ? error.message : String(error);
  return message.replace(/`([^`]*)`/g, (_, name: string) => `“${dashed(name)}”`);
}

/** Why a level has no answer. The library's advice names options, where here there are brushes. */
export function whyUnanswered(error: unknown): string {
  switch (error instanceof Failure && error.kind) {
    case "MissingStart":
      return "Place a start.";
    case "MissingGoal":
      return "Place a goal.";
    case "StateLimit":
      return "This level is too large to solve here. A state-limit under More options allows more states.";
    default:
      return `${capitalised(causeOf(error).replace(/; (give|name) .*/, ""))}.`;
  }
}
