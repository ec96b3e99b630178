// Each form of a maze or an answer, as the crate takes it.

import { MazeError, wrongType } from "./error.js";

const FORMS = "text, rows of text, nested arrays, the bytes of a file or a Level";
const MOST_CELLS = 2 ** 30;
const encoder = new TextEncoder();

export function bytesOf(maze: unknown): Uint8Array {
  if (maze instanceof Uint8Array) return maze;
  if (maze instanceof ArrayBuffer) return new Uint8Array(maze);
  return encoder.encode(textOf(maze));
}

/** A byte for each cell, if these are equal rows of just 0 and 1. That is far quicker than text. */
export function wallsOf(maze: unknown): { walls: Uint8Array; cols: number } | undefined {
  if (!Array.isArray(maze) || !isRow(maze[0]) || maze[0].length === 0) return undefined;
  const cols = maze[0].length;
  if (maze.length * cols > MOST_CELLS) {
    const message = `a grid of ${maze.length} rows and ${cols} columns is past the limit of ${MOST_CELLS} cells`;
    throw new MazeError({ kind: "TooLarge", message });
  }
  const walls = new Uint8Array(maze.length * cols);
  for (const [index, row] of (maze as unknown[]).entries()) {
    if (!isRow(row) || row.length !== cols) return undefined;
    for (let col = 0; col < cols; col++) {
      const cell = row[col];
      if (cell !== 0 && cell !== 1 && typeof cell !== "boolean") return undefined;
      walls[index * cols + col] = Number(cell);
    }
  }
  return { walls, cols };
}

function isRow(row: unknown): row is ArrayLike<unknown> {
  return Array.isArray(row) || (ArrayBuffer.isView(row) && "length" in row);
}

function textOf(maze: unknown): string {
  if (typeof maze === "string") return maze;
  if (Array.isArray(maze)) {
    // Unlike `map`, this visits the holes of a sparse array.
    const rows = Array.from(maze as unknown[]);
    if (rows.every((row) => typeof row === "string")) return rows.join("\n");
    return `[${rows.map(inBrackets).join(",\n")}]`;
  }
  const isStored = typeof maze === "object" && maze !== null && "version" in maze;
  if (!isStored) throw wrongType("a maze", FORMS, maze);
  return JSON.stringify(maze);
}

function inBrackets(row: unknown, index: number): string {
  if (!isRow(row)) {
    throw wrongType(`row ${index} of the maze`, "an array like the others", row);
  }
  const cells = Array.from(row, (cell, col) => {
    if (typeof cell === "number" || typeof cell === "bigint") return cell;
    if (typeof cell === "boolean") return Number(cell);
    // The reader knows quotes, but not JSON's escapes.
    if (typeof cell === "string") return cell.includes('"') ? `'${cell}'` : `"${cell}"`;
    const { message } = wrongType(
      `cell (${index}, ${col})`,
      "a number, a boolean or a string",
      cell,
    );
    throw new MazeError({ kind: "Malformed", message, line: index + 1 });
  });
  return `[${cells.join(",")}]`;
}

/** Moves or a reply. An array is taken as a set's line would take it. */
export function wordsOf(name: string, words: unknown): string {
  if (typeof words === "string") return words;
  if (!Array.isArray(words)) throw wrongType(name, "a string or an array", words);
  return words.length === 0 ? "" : JSON.stringify(words);
}
