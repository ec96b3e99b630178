import { element, find } from "../page/dom.js";
import { icon } from "../view/symbols.js";
import { BRUSHES, WALL, type Brush, type Setting } from "./brushes.js";

/** The buttons that choose a brush, and its fields. */
export class Palette {
  brush: Brush = WALL;
  readonly #letter = find("select", "letter");
  readonly #weight = find("input", "weight");

  constructor(onChoice: () => void) {
    this.#letter.append(
      ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => element("option", {}, letter)),
    );
    const button = (brush: Brush): HTMLElement => {
      const onchange = (): void => {
        this.#choose(brush);
        onChoice();
      };
      const radio = element("input", {
        type: "radio",
        name: "brush",
        autocomplete: "off",
        checked: brush === this.brush,
        onchange,
      });
      return element(
        "label",
        { className: "brush", title: brush.help },
        radio,
        icon(brush.symbol, brush.text),
        brush.name,
      );
    };
    for (const [name, brushes] of Object.entries(BRUSHES)) {
      find("div", "brushes").append(
        element("fieldset", {}, element("legend", {}, name), ...brushes.map(button)),
      );
    }
    this.#choose(this.brush);
  }

  /** `undefined` if the brush needs a field that is wrong, which then says why. */
  get setting(): Setting | undefined {
    if (this.brush.needs === "weight" && !this.#weight.reportValidity()) return undefined;
    return { letter: this.#letter.value, weight: this.#weight.valueAsNumber };
  }

  #choose(brush: Brush): void {
    this.brush = brush;
    find("p", "brush-help").textContent = brush.help;
    for (const field of ["letter", "weight"]) {
      find("label", `${field}-field`).hidden = brush.needs !== field;
    }
  }
}
