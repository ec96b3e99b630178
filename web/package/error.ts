/** The causes that a program can tell apart. Later releases may add some. */
export type ErrorKind =
  | "Empty"
  | "Ragged"
  | "UnknownGlyph"
  | "DuplicateStart"
  | "UnpairedPortal"
  | "Ambiguous"
  | "Malformed"
  | "Unwritable"
  | "OutOfBounds"
  | "Blocked"
  | "MissingStart"
  | "MissingGoal"
  | "InvalidOption"
  | "TooLarge"
  | "OutOfMemory"
  | "BudgetExhausted"
  | "StateLimit"
  | "CostOverflow"
  | "ZeroCostCycle"
  | "OrderNotMet";

interface Details {
  kind: ErrorKind;
  message: string;
  line?: number | null;
  column?: number | null;
  options?: readonly string[];
}

/** Bad input, or a limit that was reached. "No route" is an answer, `null`, and never an error. */
export class MazeError extends Error {
  override readonly name = "MazeError";
  /** Match on this; the wording of the message may change. */
  readonly kind: ErrorKind;
  /** The place of a fault in a maze's text, from 1. In nested arrays, a line is a row and a column a cell. */
  readonly line: number | null;
  readonly column: number | null;
  /** The options that the message names: those at fault, and those that would settle it. */
  readonly options: readonly string[];

  constructor(details: Details) {
    super(details.message);
    this.kind = details.kind;
    this.line = details.line ?? null;
    this.column = details.column ?? null;
    this.options = details.options ?? [];
  }
}

export function wrongType(name: string, expected: string, value: unknown): MazeError {
  const given = value === null ? "null" : Array.isArray(value) ? "an array" : typeof value;
  return new MazeError({
    kind: "InvalidOption",
    message: `${name} must be ${expected}, not ${given}`,
  });
}
