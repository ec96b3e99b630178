// The packed package, installed and used as a user would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test, { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { generateMany } from "mazeroll";
import { blankPage } from "./support/browser.js";

const web = fileURLToPath(new URL("..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "mazeroll-"));
const run = (program, ...args) =>
  execFileSync(program, args, { cwd: folder, encoding: "utf8" }).trim();
const write = (name, text) => writeFileSync(join(folder, name), text);

const PROGRAM = `
  import { rollDistance } from "mazeroll";
  console.log(globalThis.answer = rollDistance([[0, 0, 1], [0, 0, 0]], [0, 0], [1, 2]));
`;

before(() => {
  write("package.json", '{ "type": "module" }');
  // It has just been built, so the script that builds it is left out.
  const packed = run("npm", "pack", "--silent", "--ignore-scripts", web);
  run("npm", "install", "--offline", "--no-audit", `./${packed}`);
});

after(() => rmSync(folder, { recursive: true }));

test("it runs in Node, and in a browser from a bundle or as it is", async (t) => {
  write("main.js", PROGRAM);
  assert.equal(run(process.execPath, "main.js"), "3");

  const [{ text }] = buildSync({
    entryPoints: [join(folder, "main.js")],
    bundle: true,
    write: false,
  }).outputFiles;
  const bundled = await blankPage(t, folder);
  await bundled.addScriptTag({ content: text });
  assert.equal(await bundled.evaluate(() => globalThis.answer), 3);

  const plain = await blankPage(t, folder);
  const cost = async () =>
    (await import("/node_modules/mazeroll/dist/index.js")).solve("S.G", { rule: "step" }).cost;
  assert.equal(await plain.evaluate(cost), 2);
});

test("the examples of the manual pass the type checker, and run", () => {
  const pages = ["../docs/javascript.md", "../README.md", "README.md"].map((name) =>
    readFileSync(join(web, name), "utf8"),
  );
  const examples = pages.flatMap((page) =>
    [...page.matchAll(/```js\n([^]*?)```/g)].map((match) => match[1]),
  );
  assert.ok(examples.length > 3);
  for (const [index, example] of examples.entries()) {
    // A comment of the form `// → value` is a claim.
    const checked = example.replace(/^(.+); +\/\/ → (.+)$/gm, "same($1, $2);");
    const same =
      "const same = (a: unknown, b: unknown) => { if (JSON.stringify(a) !== JSON.stringify(b)) throw new Error(`${JSON.stringify(a)} is not ${JSON.stringify(b)}`); };";
    write(`example${index}.ts`, `${same}\n${checked}`);
  }
  write(
    "wrong.ts",
    'import { solve } from "mazeroll";\n// @ts-expect-error\nsolve("SG", { rule: "fly" });\n',
  );
  write(
    "tsconfig.json",
    '{ "compilerOptions": { "strict": true, "module": "nodenext", "types": [] } }',
  );
  run(process.execPath, join(web, "node_modules/typescript/bin/tsc"));
  for (const index of examples.keys()) run(process.execPath, `example${index}.js`);
});

const command = process.env.MAZEROLL_COMMAND;

test(
  "a seed gives the levels of the command",
  { skip: !command && "MAZEROLL_COMMAND does not name it" },
  () => {
    for (const [kind, order, flags] of [
      [
        "maze",
        { layout: "wilson", braid: 30, decisions: [2, 4] },
        "--layout wilson --braid 30 --decisions 2..4",
      ],
      [
        "ice",
        { moves: [6, 9], crates: 1, pits: 1, unique: true },
        "--moves 6..9 --crates 1 --pits 1 --unique",
      ],
      ["pieces", { moves: 5 }, "--moves 5..5"],
    ]) {
      const lines = run(
        command,
        "generate",
        kind,
        ...`--rows 9 --cols 9 --seed 7 --count 4 --json ${flags}`.split(" "),
      );
      const theirs = lines
        .split("\n")
        .map((line) => JSON.parse(line))
        .map(({ id, rows }) => [id, rows.join("\n")]);
      const ours = generateMany(kind, { rows: 9, cols: 9, seed: 7, ...order }, 4);
      assert.deepEqual(
        ours.map((it) => [it.id, it.toText().split("\n\n")[1].trim()]),
        theirs,
      );
    }
  },
);
