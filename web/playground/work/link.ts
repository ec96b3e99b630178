// A link that holds a work. docs/playground.md describes it.

import type { Work } from "./level.js";

const VERSION = 1;
/** A short link could otherwise unpack to gigabytes. */
const MOST_BYTES = 64 << 20;

export async function toFragment(work: Work): Promise<string> {
  const packed = new Blob([JSON.stringify(work)])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#v${VERSION}=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export function holdsWork(fragment: string): boolean {
  return /^#v\d+=/.test(fragment);
}

/** What it holds is not checked yet. */
export async function fromFragment(fragment: string): Promise<unknown> {
  // A sentence that ends in a link often lends it its full stop.
  const [, version, base64 = ""] = /^#v(\d+)=([\w-]*)/.exec(fragment) ?? [];
  if (Number(version) !== VERSION) {
    throw new Error(
      `its format is version ${version}, and this playground reads version ${VERSION}`,
    );
  }
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      size += chunk.length;
      if (size > MOST_BYTES) out.error();
      else out.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (it) =>
      it.charCodeAt(0),
    );
    const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return await new Response(text.pipeThrough(limit)).json();
  } catch {
    throw new Error(size > MOST_BYTES ? "it holds too much" : "it is cut short or damaged");
  }
}
