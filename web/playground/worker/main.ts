// The worker. Only here is the library loaded, so no search can hold up the page.

import { MazeError } from "mazeroll";
import type { Reply, Request } from "./engine.js";
import * as jobs from "./jobs.js";

function run({ name, args }: Request): Reply {
  try {
    return { value: (jobs[name] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    if (error instanceof MazeError) return { kind: error.kind, message: error.message };
    // After a trap, such as running out of memory, the page starts a new worker.
    return {
      kind: "Crash",
      message: `the solver stopped, perhaps for lack of memory (${String(error)})`,
    };
  }
}

onmessage = (event: MessageEvent<Request>) => postMessage(run(event.data));
