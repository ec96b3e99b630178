import type { Desk } from "../page/desk.js";
import { element, find, onClick } from "../page/dom.js";

/** The dialog of this id, which the button `show-ID` opens. Closing it cancels its errand. */
export function dialog(desk: Desk, id: string, onOpen?: () => unknown): HTMLDialogElement {
  const found = find("dialog", id);
  onClick(`show-${id}`, () => {
    found.showModal();
    onOpen?.();
  });
  found.addEventListener("close", () => desk.errands.cancel());
  return found;
}

export function card(
  picture: HTMLElement,
  name: string,
  remark: string,
  onclick: () => void,
): HTMLButtonElement {
  return element(
    "button",
    { className: "card", onclick },
    picture,
    element("span", {}, name),
    element("span", { className: "muted" }, remark),
  );
}
