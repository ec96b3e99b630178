// Compiles the crate to wasm, and leaves it in package/compiled/ with its JavaScript glue.

import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";
import { buildSync } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
/** Chrome compiles no larger module at once on a page's own thread. */
const MOST_BYTES = 8 << 20;

const web = fileURLToPath(new URL("..", import.meta.url));
const [target, compiled, dist] = ["target", "package/compiled", "dist"].map((it) => join(web, it));

/** The command for a cargo that builds for wasm32, which is installed if it has to be. */
function cargo() {
  const library = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET]);
  const hasTarget = library.status === 0 && existsSync(library.stdout.toString().trim());
  if (
    hasTarget ||
    spawnSync("rustup", ["target", "add", TARGET], { stdio: "inherit" }).status === 0
  ) {
    return ["cargo"];
  }
  return ["bash", join(web, "../.ci/oldest-cargo")];
}

const [program, ...leading] = cargo();
const run = (command, ...rest) => {
  const place = ["--locked", "--manifest-path", join(web, "Cargo.toml"), "--target-dir", target];
  execFileSync(program, [...leading, command, ...place, ...rest], { stdio: "inherit" });
};

run("build", "--release", "--target", TARGET);
run(
  "run",
  "--package",
  "bindgen",
  "--",
  join(target, TARGET, "release/mazeroll_web.wasm"),
  compiled,
);

// Packed into a module, the wasm loads at once and in the same way everywhere: with no file to serve,
// no step in a bundler and nothing to await.
const wasm = readFileSync(join(compiled, "glue_bg.wasm"));
if (wasm.length > MOST_BYTES) {
  throw new Error(`the wasm has ${wasm.length} bytes, which is too many`);
}
const contents = `
  import { inflateSync, strToU8 } from "fflate/browser";
  const packed = "${deflateRawSync(wasm, { level: 9 }).toString("base64")}";
  export default () => inflateSync(strToU8(atob(packed), true), { out: new Uint8Array(${wasm.length}) });
`;
const banner = {
  js: `/*! Holds fflate.\n${readFileSync(join(web, "node_modules/fflate/LICENSE"))}*/`,
};
buildSync({
  stdin: { contents, resolveDir: web },
  bundle: true,
  format: "esm",
  banner,
  outfile: join(compiled, "wasm.js"),
});
writeFileSync(join(compiled, "wasm.d.ts"), "export default function unpack(): BufferSource;\n");

rmSync(dist, { recursive: true, force: true });
for (const name of ["glue.js", "wasm.js"]) {
  cpSync(join(compiled, name), join(dist, "compiled", name));
}
