import type { Move, StoredLevel } from "mazeroll";
import type { Desk, Mode } from "../page/desk.js";
import { element, find, onClick, setEnabled, speak, tell, type Tone } from "../page/dom.js";
import { figure, measureOf, whyUnanswered } from "../page/words.js";
import { paintGround, paintTop } from "../view/board.js";
import { distance, type Point } from "../view/geometry.js";
import { paintRoute } from "../view/routes.js";
import type { Sheet } from "../view/sheet.js";
import type { Drag } from "../view/stage.js";
import { wayOf, type Way } from "../view/ways.js";
import { isSame, optionOf } from "../work/level.js";
import type { Position } from "../worker/jobs.js";
import { Pad } from "./pad.js";
import { Slide } from "./slide.js";

const SWIPE_PIXELS = 22;

/** A position, and what has been found out about it. */
interface Turn {
  position: Position;
  /** The best next move, or `null` if the level is lost. */
  hint?: { name: string; move: Move } | null;
  /** Why there is no telling. */
  trouble?: string;
  wantsHint?: boolean;
}

export class Play implements Mode {
  readonly #desk: Desk;
  readonly #pad = new Pad((way) => this.#go(way));
  #turns: Turn[] = [];
  #par: number | null | undefined;
  #piece = "";
  #slide: Slide | undefined;
  /** The last turn that a search was asked for. */
  #sought: Turn | undefined;
  /** Why the last move was not made. */
  #refusal: string | undefined;
  /** Each action begins from where the one before ended, however fast the keys come. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(desk: Desk) {
    this.#desk = desk;
    onClick("take-back", () => this.#goBack((turns) => turns - 1));
    onClick("restart", () => this.#goBack(() => 1));
    onClick("hint", () => this.#askForHint());
  }

  refresh(): void {
    const {
      history: { level },
      quick,
      searches,
    } = this.#desk;
    // What is still on its way belongs to the list that this replaces.
    const turns: Turn[] = (this.#turns = []);
    this.#par = this.#slide = undefined;
    this.#pad.fit(level);
    this.#listPieces(level);
    searches.drop();
    this.#show();
    this.#enqueue(async () => turns.push({ position: await quick.run("play", level, "", "") }));
  }

  paint(sheet: Sheet): void {
    const [turn, level] = [this.#turns.at(-1), this.#levelNow()];
    const trail = (turn?: Turn): void => {
      if (optionOf(level, "collect") !== "all" || !turn) return;
      for (const move of turn.position.history) {
        for (const cell of move.cells) sheet.symbol("visited", cell);
      }
    };
    if (this.#slide?.isOver === false) {
      this.#slide.paint(sheet, () => trail(this.#turns.at(-2)));
      return this.#desk.stage.redraw();
    }
    paintGround(sheet, level);
    trail(turn);
    if (turn?.wantsHint && turn.hint) {
      paintRoute(sheet, [turn.hint.move], { firstNumber: 0, isDotted: true });
    }
    paintTop(sheet, level);
    const [chosen] = level.grid.marks.find(([, name]) => name === this.#piece) ?? [];
    if (chosen) {
      sheet.stroke("route", sheet.atLeast(0.07, 2), (path) =>
        path.arc(...sheet.geometry.center(chosen), 0.45, 0, 2 * Math.PI),
      );
    }
  }

  press(first: Point): Drag {
    const { stage } = this.#desk;
    const [, touched] =
      this.#levelNow().grid.marks.find(([at]) => isSame(at, stage.geometry.cellAt(first))) ?? [];
    if (this.#piece && touched) this.#choose(touched);
    let hasMoved = false;
    const move = (point: Point): void => {
      if (hasMoved || distance(first, point) * stage.scale < SWIPE_PIXELS) return;
      hasMoved = true;
      this.#go(this.#pad.ofSwipe(first, point));
    };
    return { move, end: move };
  }

  key(event: KeyboardEvent): boolean {
    const [key, hasCtrl] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
    const way = hasCtrl ? undefined : this.#pad.ofKey(event);
    if (way) this.#go(way);
    else if (hasCtrl ? key === "z" || key === "y" : key === "u" || key === "backspace") {
      // Redo is taken too, or it would change the level in the middle of a game.
      if (key !== "y" && !event.shiftKey) this.#goBack((turns) => turns - 1);
    } else if (hasCtrl) return false;
    else if (key === "r") this.#goBack(() => 1);
    else if (key === "h") this.#askForHint();
    else if (key === " " && event.target === this.#desk.stage.canvas) {
      const names = piecesOf(this.#desk.history.level);
      this.#choose(names[(names.indexOf(this.#piece) + 1) % names.length] ?? "");
    } else return false;
    return true;
  }

  #levelNow(): StoredLevel {
    const { level } = this.#desk.history;
    return { ...level, grid: this.#turns.at(-1)?.position.grid ?? level.grid };
  }

  #listPieces(level: StoredLevel): void {
    const names = piecesOf(level);
    const button = (name: string): HTMLElement =>
      element("button", { onclick: () => this.#choose(name) }, name);
    find("div", "pieces").replaceChildren(...names.map(button));
    this.#choose(names[0] ?? "");
  }

  #choose(piece: string): void {
    this.#piece = piece;
    for (const button of find("div", "pieces").children) {
      button.ariaPressed = String(button.textContent === piece);
    }
    this.#desk.stage.redraw();
  }

  /** An action may return why it did nothing. */
  #enqueue(act: (turns: Turn[]) => unknown): void {
    const turns = this.#turns;
    this.#queue = this.#queue.then(async () => {
      try {
        const outcome = turns === this.#turns && (await act(turns));
        // A level that cannot be played has no turns, and keeps its reason.
        if (turns !== this.#turns || turns.length === 0) return;
        this.#show(typeof outcome === "string" ? outcome : undefined);
        this.#lookAhead();
      } catch (error) {
        if (turns === this.#turns) tell(find("p", "play-status"), whyUnanswered(error), "bad");
      }
    });
  }

  #go(way: Way): void {
    const {
      history: { level },
      quick,
      stage,
    } = this.#desk;
    const name = `${this.#piece} ${way.word}`;
    this.#enqueue(async (turns) => {
      const before = turns.at(-1)?.position;
      if (!before || before.won) return undefined;
      const position = await quick.run("play", level, before.moves, name);
      const move = position.history.at(-1);
      if (position.refusal !== null || !move) return `Not ${way.word}: ${position.refusal}.`;
      turns.push({ position });
      if (turns !== this.#turns) return undefined;
      this.#slide = new Slide({ ...level, grid: before.grid }, move);
      const end = move.cells.at(-1) ?? position.position;
      stage.reveal(end);
      return speak(`Row ${end[0]}, column ${end[1]}`);
    });
  }

  #goBack(kept: (turns: number) => number): void {
    this.#enqueue((turns) => {
      turns.splice(Math.max(1, kept(turns.length)));
      this.#slide = undefined;
    });
  }

  #askForHint(): void {
    this.#enqueue((turns) => Object.assign(turns.at(-1) ?? {}, { wantsHint: true }));
  }

  /** Finds out, before anyone asks, whether the level can still be won. */
  #lookAhead(): void {
    const {
      history: { level },
      searches,
    } = this.#desk;
    const [turns, turn] = [this.#turns, this.#turns.at(-1)];
    if (!turn || turn.hint !== undefined || turn.trouble || turn === this.#sought) return;
    this.#sought = turn;
    searches.ask(async (engine, isWanted) => {
      try {
        const par = this.#par === undefined ? await engine.run("par", level) : this.#par;
        if (turns === this.#turns) this.#par = par;
        turn.hint = turn.position.won ? null : await engine.run("hint", level, turn.position.moves);
      } catch (error) {
        if (isWanted()) turn.trouble = whyUnanswered(error);
      }
      if (isWanted()) this.#show(this.#refusal);
    });
  }

  #show(refusal?: string): void {
    const {
      history: { level },
      stage,
    } = this.#desk;
    const turn = this.#turns.at(-1);
    this.#refusal = refusal;
    find("dt", "spent-name").textContent = measureOf(level);
    find("dd", "spent").textContent = figure(turn?.position.cost ?? 0);
    find("dd", "par").textContent = typeof this.#par === "number" ? figure(this.#par) : "–";
    for (const id of ["take-back", "restart"]) setEnabled(id, this.#turns.length > 1);
    setEnabled("hint", turn?.position.won === false && turn.hint !== null);
    tell(find("p", "play-status"), ...this.#status(turn, refusal));
    stage.redraw();
  }

  #status(turn: Turn | undefined, refusal?: string): [string, Tone?] {
    if (!turn) return ["Setting up…"];
    const {
      position: { won, cost },
      hint,
      trouble,
      wantsHint,
    } = turn;
    if (won) {
      const over = typeof this.#par === "number" ? cost - this.#par : undefined;
      return [
        over === undefined
          ? "Solved!"
          : over > 0
            ? `Solved, ${figure(over)} over par.`
            : "Solved in par!",
        "good",
      ];
    }
    if (hint === null) {
      return [
        this.#par === null
          ? "This level has no solution."
          : "This can no longer be won. Undo, or restart.",
        "bad",
      ];
    }
    if (refusal) return [refusal];
    if (trouble) return [trouble];
    if (!wantsHint) return ["Your move."];
    return [
      hint
        ? `Hint: ${this.#piece && `${hint.name.slice(0, -1)} `}${wayOf(hint.name).word}.`
        : "Thinking…",
    ];
  }
}

function piecesOf(level: StoredLevel): string[] {
  return optionOf(level, "rule") === "pieces"
    ? level.grid.marks.map(([, name]) => name).sort()
    : [];
}
