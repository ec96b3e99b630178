import { MazeError, wrongType } from "./error.js";
import { Level } from "./level.js";
import type { Orders } from "./orders.js";
import { checkedOptions, glue, guarded, toJson } from "./wasm.js";

/**
 * A new level, with its rule. If the order cannot be met, the error `OrderNotMet` says how near it came.
 *
 * @example generate("ice", { rows: 8, cols: 8, moves: [6, 9], unique: true, seed: 7 })
 */
export function generate<K extends keyof Orders>(kind: K, order: Orders[K]): Level {
  return generateMany(kind, order, 1)[0] as Level;
}

/** So many levels, which differ even when they are turned or mirrored. */
export function generateMany<K extends keyof Orders>(
  kind: K,
  order: Orders[K],
  count: number,
): Level[] {
  if (typeof kind !== "string") throw wrongType("the kind", '"maze", "ice" or "pieces"', kind);
  if ("count" in checkedOptions(order)) {
    const message = "`count` is no key of an order; it is the last argument of `generateMany`";
    throw new MazeError({ kind: "InvalidOption", message });
  }
  const seed = order.seed ?? Math.floor(Math.random() * 2 ** 32);
  const made = guarded(() => glue.generate(kind, toJson({ ...order, seed, count })));
  return made.map((level) => Level.of(level));
}
