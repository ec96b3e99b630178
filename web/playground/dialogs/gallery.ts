import type { Desk } from "../page/desk.js";
import { find } from "../page/dom.js";
import { thumbnail } from "../view/board.js";
import { EXAMPLES } from "../work/examples.js";
import type { Work } from "../work/level.js";
import { card, dialog } from "./dialog.js";

export function setUpGallery(desk: Desk): void {
  const cardOf = (work: Work, remark: string): HTMLElement =>
    card(thumbnail(work.level), work.title || "Untitled level", remark, () => desk.adopt(work));

  dialog(desk, "gallery", async () => {
    const examples = EXAMPLES.map(async ({ title, remark, text }) =>
      cardOf({ title, level: await desk.quick.run("open", text) }, remark),
    );
    const others = desk.shelf
      .others()
      .map(async ({ work }) =>
        cardOf(await desk.quick.run("check", work), "Yours, from another tab or visit."),
      );
    const outcomes = await Promise.allSettled([...examples, ...others]);
    find("div", "gallery-cards").replaceChildren(
      ...outcomes.flatMap((it) => (it.status === "fulfilled" ? [it.value] : [])),
    );
  });
}
