import type { Orders, StoredLevel } from "mazeroll";
import type { Desk } from "../page/desk.js";
import { element, find, onClick, tell } from "../page/dom.js";
import { capitalised, causeOf, figure } from "../page/words.js";
import { Failure, isCancelled } from "../worker/engine.js";
import { dialog } from "./dialog.js";

/** A key of the order, its label, and what it holds at first. A blank leaves the key out. */
type Term = [key: string, label: string, first: number | "" | boolean];

const size = (side: number): Term[] => [
  ["rows", "Rows", side],
  ["cols", "Columns", side],
];
const moves = (least: number | "", most: number | ""): Term[] => [
  ["leastMoves", "Moves from", least],
  ["mostMoves", "Moves up to", most],
];
const counts = (...keys: string[]): Term[] => keys.map((key) => [key, capitalised(key), ""]);
const TILES = counts("walls", "stops", "pits", "arrows", "portals");

const TERMS: Record<keyof Orders, Term[]> = {
  ice: [
    ...size(10),
    ...moves(8, 14),
    ...TILES,
    ...counts("mirrors", "crates", "targets", "keys", "switches", "gates", "cracks"),
    ["unique", "One best solution", true],
    ["noTraps", "No traps", false],
    ["everyTileMatters", "Every tile matters", true],
    ["goalStops", "The goal catches the ball", false],
  ],
  maze: [
    ...size(15),
    ...moves("", ""),
    ...counts("decisions"),
    ["braid", "Loops, in %", ""],
    ["thinWalls", "Thin walls", true],
    ["unsolvable", "No solution", false],
  ],
  pieces: [
    ...size(8),
    ...moves(6, 10),
    ["pieces", "Pieces", 3],
    ...TILES,
    ["everyPieceMatters", "Every piece matters", true],
  ],
};

/** The attempts of each round. The first are short, so that progress soon shows. */
const ROUNDS = Array.from({ length: 24 }, (_, round) => Math.min(1000 * 2 ** round, 64_000));

export function setUpGenerator(desk: Desk): void {
  const box = dialog(desk, "generate");
  const [kind, terms, status] = [
    find("select", "kind"),
    find("div", "terms"),
    find("p", "generate-status"),
  ];
  const progress = find("progress", "progress");

  const showTerms = (): void =>
    terms.replaceChildren(...TERMS[kind.value as keyof Orders].map(field));
  kind.onchange = showTerms;
  showTerms();
  onClick("cancel", () => desk.errands.cancel());

  find("form", "order").onsubmit = async (event) => {
    event.preventDefault();
    if (!progress.hidden) return;
    const title = `New ${kind.selectedOptions[0]?.text.toLowerCase()}`;
    setBusy(true);
    try {
      const level = await generate(kind.value as keyof Orders, orderOf(terms));

      tell(status, "");
      desk.adopt({ title, level });
    } catch (error) {
      if (isCancelled(error)) tell(status, "Cancelled.");
      else tell(status, `${capitalised(causeOf(error))}.`, "bad");
    }
    setBusy(false);
  };

  function setBusy(isBusy: boolean): void {
    const [make, cancel] = [find("button", "make"), find("button", "cancel")];
    [progress.hidden, cancel.hidden, make.hidden] = [!isBusy, !isBusy, isBusy];
    if (box.open) (isBusy ? cancel : make).focus();
  }

  async function generate(kind: keyof Orders, order: Orders[typeof kind]): Promise<StoredLevel> {
    let nearest = "";
    progress.max = ROUNDS.reduce((sum, attempts) => sum + attempts);
    progress.value = 0;
    for (const [round, attempts] of ROUNDS.entries()) {
      tell(status, `Searching, in round ${round + 1} of ${ROUNDS.length}… ${nearest}`);
      try {
        return await desk.errands.run("generate", kind, { ...order, attempts });
      } catch (error) {
        if (!(error instanceof Failure) || error.kind !== "OrderNotMet") throw error;
        nearest = `Last round, ${error.message.replace(/.*attempts; /, "")}`;
        progress.value += attempts;
      }
    }
    throw new Error(
      `no level met the order in ${figure(ROUNDS.length)} rounds. ${nearest}. Ask for less, or for a larger board`,
    );
  }
}

function field([name, label, first]: Term): HTMLElement {
  if (typeof first === "boolean") {
    return element(
      "label",
      {},
      element("input", { type: "checkbox", name, checked: first }),
      label,
    );
  }
  const isSide = name === "rows" || name === "cols";
  const limits = isSide ? { min: "1", max: "1024", required: true } : { min: "0" };
  return element(
    "label",
    {},
    label,
    element("input", { type: "number", name, value: String(first), ...limits }),
  );
}

function orderOf(terms: HTMLElement): Orders[keyof Orders] {
  const inputs = [...terms.querySelectorAll("input")].filter((it) => it.value !== "");
  const values = inputs.map((it) => [
    it.name,
    it.type === "checkbox" ? it.checked : it.valueAsNumber,
  ]);
  const { leastMoves, mostMoves, ...order } = Object.fromEntries(values);
  const hasMoves = leastMoves !== undefined || mostMoves !== undefined;
  return hasMoves ? { ...order, moves: [leastMoves ?? 1, mostMoves ?? 2 ** 31] } : order;
}
