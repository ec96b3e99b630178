// The fields for a level's rule, options and size.

import type { Desk } from "../page/desk.js";
import { find, onClick, tell } from "../page/dom.js";
import { capitalised, causeOf, figure } from "../page/words.js";
import { blank, resize, setRule } from "../work/edits.js";
import { MOST_CELLS, optionOf, readOptionLines, sizeOf, withOptions } from "../work/level.js";

/** Each has a list of that id. */
const CHOICES = ["minimize", "collect", "wrap"];
/** The rest are typed as header lines. */
const HAVE_FIELDS = [...CHOICES, "rule", "hex-layout", "weights"];

export class Rules {
  readonly #desk: Desk;
  readonly #rule = find("select", "rule");
  readonly #sides = [find("input", "rows"), find("input", "cols")] as const;
  readonly #options = find("textarea", "options");

  constructor(desk: Desk) {
    this.#desk = desk;
    const { history } = desk;
    this.#rule.onchange = () => {
      const [rule = "", hexLayout = ""] = this.#rule.value.split(" ");
      history.edit(setRule(history.level, rule, hexLayout));
    };
    for (const name of CHOICES) {
      const list = find("select", name);
      list.onchange = () => history.edit(withOptions(history.level, { [name]: [list.value] }));
    }
    for (const side of this.#sides) side.onchange = () => this.#resize(side);
    this.#options.onchange = () => this.#takeOptions();
    onClick("clear", () => desk.adopt({ title: "", level: blank(history.level) }));
    onClick("clear-weights", () => history.edit(withOptions(history.level, { weights: [] })));
  }

  refresh(): void {
    const { level } = this.#desk.history;
    this.#rule.value = `${optionOf(level, "rule")} ${optionOf(level, "hex-layout")}`.trim();
    for (const name of CHOICES) find("select", name).value = optionOf(level, name);
    [this.#sides[0].valueAsNumber, this.#sides[1].valueAsNumber] = sizeOf(level.grid);
    const typed = Object.entries(level.options).filter(([name]) => !HAVE_FIELDS.includes(name));
    this.#options.value = typed
      .flatMap(([name, values]) => values.map((value) => `${name}: ${value}`))
      .join("\n");
    // An option that changes the answer is never out of sight.
    if (typed.length > 0) find("details", "more").open = true;
    tell(find("p", "options-error"), "");
    find("button", "clear-weights").hidden = !level.options.weights;
  }

  #resize(changed: HTMLInputElement): void {
    const { history } = this.#desk;
    const [rows, cols] = [this.#sides[0].valueAsNumber, this.#sides[1].valueAsNumber];
    for (const side of this.#sides) side.setCustomValidity("");
    if (rows * cols > MOST_CELLS) {
      changed.setCustomValidity(
        `That is too large: the playground takes ${figure(MOST_CELLS)} cells.`,
      );
    }
    if (this.#sides.every((side) => side.reportValidity())) {
      history.edit(resize(history.level, rows, cols));
    }
  }

  async #takeOptions(): Promise<void> {
    const { history, quick } = this.#desk;
    try {
      const typed = readOptionLines(this.#options.value);
      // The click that took the focus away may have painted meanwhile.
      for (;;) {
        const { level } = history;
        const options = Object.fromEntries(
          Object.entries(level.options).filter(([name]) => HAVE_FIELDS.includes(name)),
        );
        // Some options would choose a rule of their own, unless one is named beside them.
        const { rule = [] } = options;
        const changed = await quick.run(
          "open",
          { ...level, options },
          rule[0] ? { rule, ...typed } : typed,
        );
        if (level === history.level) return history.edit(changed);
      }
    } catch (error) {
      tell(find("p", "options-error"), `${capitalised(causeOf(error))}.`, "bad");
    }
  }
}
