// The samples that the Rust tests use too.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const pathOf = (name) =>
  fileURLToPath(new URL(`../../../tests/data/${name}`, import.meta.url));
export const bytesOf = (name) => readFileSync(pathOf(name));
export const linesOf = (name) =>
  bytesOf(name)
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** The options that these flags of the command line stand for. */
export function optionsOf(flags) {
  const options = {};
  for (const [index, flag] of flags.entries()) {
    if (!flag.startsWith("--")) continue;
    const value = flags[index + 1];
    (options[flag.slice(2)] ??= []).push(
      value === undefined || value.startsWith("--") ? "true" : value,
    );
  }
  return options;
}
