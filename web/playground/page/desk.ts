import type { Scene, Stage } from "../view/stage.js";
import type { History } from "../work/history.js";
import type { Work } from "../work/level.js";
import type { Shelf } from "../work/storage.js";
import type { Engine, Latest } from "../worker/engine.js";

/** What the parts of the page share. */
export interface Desk {
  history: History;
  stage: Stage;
  shelf: Shelf;
  /** For jobs without a search, which therefore never wait behind one. */
  quick: Engine;
  /** For the searches of the present mode. */
  searches: Latest;
  /** For a dialog's job, which closing it cancels. */
  errands: Engine;
  /** Puts another level on the desk, in a step that can be undone. */
  adopt(work: Work, reply?: string): void;
}

/** Edit, play or grade. Only the present mode is called. */
export interface Mode extends Scene {
  /** When it becomes the present mode, and after each change to the level. */
  refresh(): void;
  /** True if it has used the key. */
  key?(event: KeyboardEvent): boolean;
  /** For text that is pasted outside any field. Without this it is opened as a level. */
  paste?(text: string): void;
}
