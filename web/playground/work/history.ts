import type { StoredLevel } from "mazeroll";
import type { Work } from "./level.js";

const MOST_STEPS = 500;

/** The work, with the steps that can be undone and redone. It sends `change` after each. */
export class History extends EventTarget {
  #steps: Work[];
  #index: number;
  /** What made the last step, if more of the same may still join it, and what could be redone before. */
  #open: { gesture: object; undone: Work[] } | undefined;

  constructor(steps: Work[], index = steps.length - 1) {
    super();
    this.#steps = steps;
    this.#index = index;
  }

  get steps(): readonly Work[] {
    return this.#steps;
  }

  get index(): number {
    return this.#index;
  }

  get work(): Work {
    return this.#steps[this.#index] as Work;
  }

  get level(): StoredLevel {
    return this.work.level;
  }

  /** Changes that name one `gesture`, such as a stroke, are undone together. */
  put(work: Work, gesture: object = {}): void {
    if (this.#open?.gesture !== gesture) {
      this.#open = { gesture, undone: this.#steps.slice(this.#index + 1) };
      this.#steps = this.#steps.slice(0, this.#index + 1).slice(-MOST_STEPS);
      this.#index = this.#steps.length;
    }
    this.#steps[this.#index] = work;
    this.dispatchEvent(new Event("change"));
  }

  edit(level: StoredLevel, gesture?: object): void {
    if (level !== this.level) this.put({ ...this.work, level }, gesture);
  }

  /** As if the gesture had never begun. */
  abandon(gesture: object): void {
    if (this.#open?.gesture !== gesture) return;
    this.#steps.splice(this.#index, 1, ...this.#open.undone);
    this.step(-1);
  }

  canStep(by: -1 | 1): boolean {
    return this.#index + by >= 0 && this.#index + by < this.#steps.length;
  }

  /** Back to undo, and forward to redo. */
  step(by: -1 | 1): void {
    if (!this.canStep(by)) return;
    this.#index += by;
    this.#open = undefined;
    this.dispatchEvent(new Event("change"));
  }
}
