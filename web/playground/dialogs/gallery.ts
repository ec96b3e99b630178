import type { Desk } from "../page/desk.js";
import { find, toast } from "../page/dom.js";
import { causeOf } from "../page/words.js";
import { thumbnail } from "../view/board.js";
import { EXAMPLES } from "../work/examples.js";
import { card, dialog } from "./dialog.js";

export function setUpGallery(desk: Desk): void {
  const gallery = dialog(desk, "gallery", () =>
    fill().catch((error: unknown) => toast(causeOf(error))),
  );

  async function fill(): Promise<void> {
    const cards = EXAMPLES.map(async ({ title, remark, text }) => {
      const level = await desk.quick.run("open", text);
      return card(thumbnail(level), title, remark, () => {
        gallery.close();
        desk.adopt({ title, level });
      });
    });
    find("div", "gallery-cards").replaceChildren(...(await Promise.all(cards)));
  }
}
