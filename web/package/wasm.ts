// Loads the compiled crate, and carries values to it and back.

import * as glue from "./compiled/glue.js";
import unpack from "./compiled/wasm.js";
import { MazeError, wrongType } from "./error.js";
import type { Cell } from "./options.js";
import type { Solution } from "./results.js";

glue.initSync({ module: unpack() });

/** @internal */
export { glue };

/** The crate throws its errors as JSON. */
export function guarded<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    throw new MazeError(JSON.parse(thrown) as MazeError);
  }
}

/** The result of a call that answers in JSON. */
export function answer<T>(call: () => string): T {
  return JSON.parse(guarded(call)) as T;
}

/** @internal */
export function solutionOf(route: glue.Route | undefined): Solution | null {
  if (!route) return null;
  const { cost, moves, stops: numbers } = route;
  route.free();
  const stops: Cell[] = [];
  for (let at = 0; at < numbers.length; at += 2) stops.push([numbers[at], numbers[at + 1]] as Cell);
  const [start, goal] = [stops[0], stops.at(-1)] as [Cell, Cell];
  return { cost: Number(cost), moves, moveCount: stops.length - 1, start, goal, stops };
}

export function checkedOptions<T extends object>(options: T): T {
  const isObject = typeof options === "object" && options !== null && !Array.isArray(options);
  if (!isObject) throw wrongType("the options", "an object", options);
  return options;
}

export function toJson(options: object): string {
  return stringify(checkedOptions(options));
}

/** Keeps what plain JSON would lose in silence, so that it is either used or refused. */
export function stringify(data: object): string {
  return JSON.stringify(data, (_, value: unknown) => {
    if (typeof value === "object") {
      if (value instanceof Map) return Object.fromEntries(value) as unknown;
      const isList = value instanceof Set || ArrayBuffer.isView(value);
      return isList ? Array.from(value as Iterable<unknown>) : value;
    }
    const isKept =
      ["string", "boolean", "undefined"].includes(typeof value) || Number.isFinite(value);
    return isKept ? value : (value as { toString(): string }).toString();
  });
}
