// What the library says of the level that is being edited, in figures and on the board.

import type { Audit, StoredLevel } from "mazeroll";
import type { Desk } from "../page/desk.js";
import { element, find, tell, type Tone } from "../page/dom.js";
import { figure, measureOf, whyUnanswered } from "../page/words.js";
import { paintRoute, paintTraps } from "../view/routes.js";
import type { Sheet } from "../view/sheet.js";
import { icon, type SymbolName } from "../view/symbols.js";
import { wayOf } from "../view/ways.js";
import { optionOf } from "../work/level.js";
import type { Analysis } from "../worker/jobs.js";

/** Until then the last answer stays, so that the board does not flicker at each stroke. */
const STALE_MS = 200;
const MOST_MOVES_SHOWN = 48;

export class Report {
  readonly #desk: Desk;
  readonly #section = find("section", "report");
  readonly #layers = {
    route: this.#layer("Solution", "route"),
    decisions: this.#layer("Decisions", "decision"),
    traps: this.#layer("Traps", "trap", "trapMove"),
  };
  #analysis: Analysis | undefined;
  #timer: number | undefined;

  constructor(desk: Desk) {
    this.#desk = desk;
  }

  refresh(): void {
    const {
      history: { level },
      searches,
    } = this.#desk;
    this.#section.ariaBusy = "true";
    this.#timer ??= setTimeout(() => this.#show(undefined, "Solving…"), STALE_MS);
    searches.ask(async (engine, isWanted) => {
      const [outcome] = await Promise.allSettled([engine.run("analyse", level)]);
      if (!isWanted()) return;
      clearTimeout(this.#timer);
      this.#timer = undefined;
      this.#section.ariaBusy = "false";
      if (outcome.status === "fulfilled") this.#showAnalysis(level, outcome.value);
      else this.#showError(outcome.reason);
    });
  }

  paint(sheet: Sheet): void {
    if (!this.#analysis) return;
    const { best, audit, isPuzzle } = this.#analysis;
    const { route, decisions, traps } = this.#layers;
    // Without a route every stop is a trap, which shows how far play gets.
    if (audit && traps.checked) paintTraps(sheet, audit, isPuzzle);
    if (audit && decisions.checked && sheet.scale >= 4) {
      for (const cell of audit.decisions) sheet.symbol("decision", cell);
    }
    if (best && route.checked) paintRoute(sheet, best.route);
  }

  #layer(name: string, ...symbols: SymbolName[]): HTMLInputElement {
    const box = element("input", {
      type: "checkbox",
      checked: true,
      onchange: () => this.#desk.stage.redraw(),
    });
    find("div", "layers").append(element("label", {}, box, name, ...symbols.map((it) => icon(it))));
    return box;
  }

  #show(analysis: Analysis | undefined, outcome: string, tone?: Tone): void {
    this.#analysis = analysis;
    tell(find("p", "outcome"), outcome, tone);
    // On a phone the figures are out of sight while one paints.
    const cost =
      analysis?.best &&
      ` · ${measureOf(this.#desk.history.level).toLowerCase()}: ${figure(analysis.best.cost)}`;
    find("p", "brief").textContent = outcome + (cost ?? "");
    this.#desk.stage.redraw();
  }

  #showError(error: unknown): void {
    this.#show(undefined, whyUnanswered(error), "bad");
    fill({ Cost: NONE, "Best routes": NONE, Decisions: NONE, Traps: NONE }, "", "");
  }

  #showAnalysis(level: StoredLevel, analysis: Analysis): void {
    const { best, audit } = analysis;
    const outcome = !best
      ? "No solution"
      : !audit
        ? "Solvable"
        : audit.unique
          ? "One best solution"
          : "Several best solutions";
    this.#show(analysis, outcome, best ? "good" : "bad");
    const figures = {
      [measureOf(level)]: best ? figure(best.cost) : NONE,
      "Best routes": audit ? routeCount(audit) : NONE,
      Decisions:
        audit && best ? [...new Set([audit.decisionsMin, audit.decisionsMax])].join(" to ") : NONE,
      [analysis.isPuzzle ? "Trapped states" : "Traps"]: audit ? figure(audit.trapCount) : NONE,
    };
    const note = audit
      ? ""
      : "There are too many states to count routes and traps here. A state-limit under More options allows more.";
    fill(figures, note, best ? asArrows(best.moves, optionOf(level, "rule")) : "");
  }
}

const NONE = "–";

function fill(figures: Record<string, string>, note: string, moves: string): void {
  const pairs = Object.entries(figures).map(([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value)),
  );
  find("dl", "figures").replaceChildren(...pairs);
  find("p", "report-note").textContent = note;
  find("p", "moves").textContent = moves;
}

function routeCount({ optimalRoutes: digits, optimalRoutesExact }: Audit): string {
  return digits.length <= 7 && optimalRoutesExact
    ? figure(Number(digits))
    : `≥ ${digits[0]}e${digits.length - 1}`;
}

function asArrows(moves: string, rule: string): string {
  const names = rule === "roll" || rule === "step" ? [...moves] : moves.split(" ").filter(Boolean);
  const arrows = names
    .slice(0, MOST_MOVES_SHOWN)
    .map((name) => (rule === "pieces" ? name.slice(0, -1) : "") + wayOf(name).arrow);
  return arrows.join(" ") + (names.length > MOST_MOVES_SHOWN ? " …" : "");
}
