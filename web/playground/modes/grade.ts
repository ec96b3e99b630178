import type { Grade, Move } from "mazeroll";
import type { Desk, Mode } from "../page/desk.js";
import { find, onClick, tell, toast } from "../page/dom.js";
import { capitalised, figure, whyUnanswered } from "../page/words.js";
import { paintGround, paintTop } from "../view/board.js";
import { paintRoute } from "../view/routes.js";
import type { Sheet } from "../view/sheet.js";

export class Grading implements Mode {
  readonly #desk: Desk;
  readonly #reply = find("textarea", "reply");
  #grade: (Grade & { route: readonly Move[] }) | undefined;

  constructor(desk: Desk) {
    this.#desk = desk;
    this.#reply.oninput = () => this.refresh();
    onClick("copy-prompt", () => this.#copyPrompt());
  }

  refresh(): void {
    const [
      {
        history: { level },
        searches,
        stage,
      },
      reply,
    ] = [this.#desk, this.#reply.value];
    const isBlank = !reply.trim();
    this.#grade = undefined;
    tell(find("p", "verdict"), isBlank ? "" : "Grading…");
    tell(find("p", "verdict-detail"), "");
    stage.redraw();
    if (isBlank) return searches.drop();
    searches.ask(async (engine, isWanted) => {
      const [outcome] = await Promise.allSettled([engine.run("grade", level, reply)]);
      if (!isWanted()) return;
      if (outcome.status === "rejected") {
        return tell(find("p", "verdict"), whyUnanswered(outcome.reason), "bad");
      }
      const grade = (this.#grade = outcome.value);
      tell(find("p", "verdict"), headline(grade), grade.verdict === "optimal" ? "good" : "bad");
      tell(find("p", "verdict-detail"), detail(grade));
      stage.redraw();
    });
  }

  paste(text: string): void {
    this.#reply.value = text;
    this.#reply.dispatchEvent(new Event("input"));
  }

  paint(sheet: Sheet): void {
    const [{ level }, grade] = [this.#desk.history, this.#grade];
    const mistake = grade ? (grade.firstMistake ?? grade.illegalMove) : null;
    const sound = mistake ?? Infinity;
    paintGround(sheet, level);
    if (grade) {
      paintRoute(sheet, grade.route.slice(0, sound));
      paintRoute(sheet, grade.route.slice(sound), {
        ink: "mistake",
        firstNumber: sound + 1,
        isDotted: true,
      });
    }
    paintTop(sheet, level);
    if (grade && mistake !== null) {
      sheet.symbol("mistake", grade.route[mistake]?.cells[0] ?? grade.end, "!", 24);
    }
  }

  async #copyPrompt(): Promise<void> {
    try {
      await navigator.clipboard.writeText(
        await this.#desk.quick.run("prompt", this.#desk.history.level),
      );
      toast("The prompt is copied.");
    } catch (error) {
      toast(`The prompt was not copied. ${whyUnanswered(error)}`);
    }
  }
}

function headline({ verdict, longerBy, illegalMove }: Grade): string {
  if (verdict === "longer") return `Longer than the best, by ${figure(longerBy ?? 0)}`;
  if (verdict === "illegal") return `Move ${(illegalMove ?? 0) + 1} is illegal`;
  return verdict === "short" ? "It does not reach the goal" : capitalised(verdict);
}

function detail({ reason, firstMistake, cost, credit }: Grade): string {
  const sentences = [
    reason && `${capitalised(reason)}.`,
    firstMistake !== null && `Move ${firstMistake + 1} is the first mistake.`,
    cost === null ? "The level has no solution." : `The best cost is ${figure(cost)}.`,
    `Credit: ${Math.floor(100 * credit)}%.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
