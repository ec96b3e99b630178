// The page's side of a worker.

import type { ErrorKind } from "mazeroll";
import type * as jobs from "./jobs.js";

type Jobs = typeof jobs;
type Kind = ErrorKind | "Crash" | "Cancelled";

export interface Request {
  name: keyof Jobs;
  args: unknown[];
}

export type Reply = { value: unknown } | { kind: Kind; message: string };

export class Failure extends Error {
  readonly kind: Kind;

  constructor(kind: Kind, message: string) {
    super(message);
    this.kind = kind;
  }
}

export function isCancelled(error: unknown): boolean {
  return error instanceof Failure && error.kind === "Cancelled";
}

/** Runs jobs in order, in a worker that it starts when it needs one. */
export class Engine {
  #worker: Worker | undefined;
  #waiting: ((reply: Reply) => void)[] = [];

  run<N extends keyof Jobs>(name: N, ...args: Parameters<Jobs[N]>): Promise<ReturnType<Jobs[N]>> {
    return new Promise((resolve, reject) => {
      this.#waiting.push((reply) => {
        if ("value" in reply) resolve(reply.value as ReturnType<Jobs[N]>);
        else reject(new Failure(reply.kind, reply.message));
      });
      (this.#worker ??= this.#start()).postMessage({ name, args } satisfies Request);
    });
  }

  /** A search cannot be interrupted, so its worker is ended. */
  cancel(): void {
    if (this.#waiting.length > 0) this.#stop({ kind: "Cancelled", message: "cancelled" });
  }

  #stop(reply: Reply): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const answer of this.#waiting.splice(0)) answer(reply);
  }

  #start(): Worker {
    const worker = new Worker("worker/main.js", { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("kind" in data && data.kind === "Crash") this.#stop(data);
      else this.#waiting.shift()?.(data);
    };
    worker.onerror = () => this.#stop({ kind: "Crash", message: "the solver could not be loaded" });
    return worker;
  }
}

/** `isWanted` turns false once a later task is asked for. */
type Task = (engine: Engine, isWanted: () => boolean) => Promise<void>;

/** A new worker takes about this long to start, so a search that ends sooner is waited for. */
const PATIENCE_MS = 300;

/** Runs only the latest task, for questions that each stroke makes stale. */
export class Latest {
  readonly #engine = new Engine();
  #latest: Task | undefined;
  #isRunning = false;
  #isSearching = false;
  #timer: number | undefined;

  ask(task: Task): void {
    this.#latest = task;
    if (!this.#isRunning) void this.#run();
    else if (this.#isSearching) {
      this.#timer ??= setTimeout(() => this.#engine.cancel(), PATIENCE_MS);
    }
  }

  /** Drops whatever was asked. */
  drop(): void {
    if (this.#isRunning) this.ask(() => Promise.resolve());
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    for (let task: Task | undefined; task !== this.#latest;) {
      // A worker that is still loading is never cancelled, or steady strokes would starve every one.
      await this.#engine.run("wake").catch(() => undefined);
      const mine = (task = this.#latest);
      this.#isSearching = true;
      await mine?.(this.#engine, () => mine === this.#latest).catch(reportError);
      this.#isSearching = false;
      clearTimeout(this.#timer);
      this.#timer = undefined;
    }
    this.#isRunning = false;
  }
}
