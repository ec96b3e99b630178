// Builds the playground into site/. With --serve, it also serves it to this machine, and rebuilds it
// at each reload.

import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";

const inWeb = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const context = await esbuild.context({
  entryPoints: ["index.html", "icon.svg", "style.css", "main.ts", "worker/main.ts"].map((name) =>
    inWeb(`playground/${name}`),
  ),
  loader: { ".html": "copy", ".svg": "copy" },
  outdir: inWeb("site"),
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
});

if (process.argv.includes("--serve")) {
  const asked = process.env.PORT === undefined ? {} : { port: Number(process.env.PORT) };
  const { port } = await context.serve({ servedir: inWeb("site"), host: "127.0.0.1", ...asked });
  console.log(`The playground is at http://127.0.0.1:${port}/`);
} else {
  await context.rebuild();
  await context.dispose();
}
