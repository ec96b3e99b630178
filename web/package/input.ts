// Each form of a maze or an answer, as the crate takes it.

import { MazeError, wrongType } from "./error.js";
import { stringify } from "./wasm.js";

const FORMS = "text, rows of text, nested arrays, the bytes of a file or a Level";
/** Of bytes, characters or cells. A little more would not fit in a string. */
const MOST = 2 ** 28;
const encoder = new TextEncoder();

function checkSize(size: number, unit: string): void {
  if (size <= MOST) return;
  const message = `a maze of ${size} ${unit} is past the limit of ${MOST} in JavaScript`;
  throw new MazeError({ kind: "TooLarge", message });
}

export function bytesOf(maze: unknown): Uint8Array {
  const isFile = maze instanceof Uint8Array || maze instanceof ArrayBuffer;
  const bytes = isFile ? maze : encoder.encode(textOf(maze));
  checkSize(bytes.byteLength, "bytes");
  return bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
}

/** A byte for each cell, if these are equal rows of just 0 and 1. That is far quicker than text. */
export function wallsOf(maze: unknown): { walls: Uint8Array; cols: number } | undefined {
  if (!Array.isArray(maze) || !isRow(maze[0]) || maze[0].length === 0) return undefined;
  const cols = maze[0].length;
  checkSize(maze.length * cols, "cells");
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
  if (Array.isArray(maze)) return textOfRows(maze);
  const isStored = typeof maze === "object" && maze !== null && "version" in maze;
  if (!isStored) throw wrongType("a maze", FORMS, maze);
  return stringify(maze);
}

function textOfRows(rows: readonly unknown[]): string {
  const isText = typeof rows[0] === "string";
  const lines: string[] = [];
  let size = 0;
  // Unlike `map`, this visits the holes of a sparse array.
  for (const [index, row] of rows.entries()) {
    if (isText ? typeof row !== "string" : !isRow(row)) {
      const expected =
        index === 0 ? "a string or an array" : `${isText ? "a string" : "an array"} like the first`;
      throw wrongType(`row ${index} of the maze`, expected, row);
    }
    checkSize(size + (row as ArrayLike<unknown>).length, "or more cells");
    const line = isRow(row) ? `[${cellsOf(row, index).join(",")}]` : String(row);
    size += line.length + 2;
    lines.push(line);
  }
  return isText ? lines.join("\n") : `[${lines.join(",\n")}]`;
}

function cellsOf(row: ArrayLike<unknown>, index: number): string[] {
  return Array.from(row, (cell, col) => {
    if (typeof cell === "number" || typeof cell === "bigint") return String(cell);
    if (typeof cell === "boolean") return String(Number(cell));
    // The reader knows quotes, but not JSON's escapes.
    if (typeof cell === "string") return cell.includes('"') ? `'${cell}'` : `"${cell}"`;
    const { message } = wrongType(
      `cell (${index}, ${col})`,
      "a number, a boolean or a string",
      cell,
    );
    throw new MazeError({ kind: "Malformed", message, line: index + 1, column: col + 1 });
  });
}

/** The reader counts columns in a text that the caller of nested arrays never saw. This counts cells. */
export function placedIn(maze: unknown, error: unknown): unknown {
  if (!(error instanceof MazeError) || !Array.isArray(maze)) return error;
  const { kind, line, column, options } = error;
  const [row, place] = [(maze as unknown[])[(line ?? 0) - 1], /^line \d+, column \d+/];
  if (!line || !column || !isRow(row) || !place.test(error.message)) return error;
  let end = line === 1 ? 2 : 1;
  const cell =
    1 + cellsOf(row, line - 1).filter((text) => (end += [...text].length + 1) < column).length;
  const message = error.message.replace(place, `line ${line}, column ${cell}`);
  return new MazeError({ kind, message, line, column: cell, options });
}

/** Moves or a reply. An array is taken as a set's line would take it. */
export function wordsOf(name: string, words: unknown): string {
  if (typeof words === "string") return words;
  if (!Array.isArray(words)) throw wrongType(name, "a string or an array", words);
  return words.length === 0 ? "" : stringify(words);
}
