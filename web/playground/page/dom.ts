// Text gets into the page only as text nodes.

/** The element of this tag and id, which index.html must have. */
export function find<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  id: string,
): HTMLElementTagNameMap[K] {
  const found = document.querySelector<HTMLElementTagNameMap[K]>(`${tag}#${id}`);
  if (!found) throw new Error(`the page has no ${tag} called ${id}`);
  return found;
}

export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function onClick(id: string, act: () => unknown): void {
  find("button", id).addEventListener("click", act);
}

/** Unlike `disabled`, this does not throw the keyboard's focus off the button. */
export function setEnabled(id: string, isEnabled: boolean): void {
  find("button", id).ariaDisabled = String(!isEnabled);
}

/** Whether keys and pasted text belong to a field or a dialog, rather than to the board. */
export function isTyping(event: Event): boolean {
  // A list has no use for Ctrl+Z, or for pasted text.
  const isPlainKey = event instanceof KeyboardEvent && !event.ctrlKey && !event.metaKey;
  const fields = `textarea, dialog, input:not([type=radio], [type=checkbox])${isPlainKey ? ", select" : ""}`;
  return event.target instanceof Element && event.target.closest(fields) !== null;
}

export type Tone = "good" | "bad" | "plain";

export function tell(place: HTMLElement, text: string, tone: Tone = "plain"): void {
  // Writing the same words again would have a screen reader repeat them.
  if (place.textContent !== text) place.textContent = text;
  place.dataset.tone = tone;
  place.classList.toggle("error", tone === "bad");
}

/** For screen readers alone. */
export function speak(text: string): void {
  find("p", "spoken").textContent = text;
}

interface Notice {
  action?: [label: string, act: () => void];
  /** It stays until it is closed. */
  isGrave?: boolean;
}

export function toast(text: string, { action, isGrave = false }: Notice = {}): HTMLElement {
  const notice = element(
    "div",
    { className: isGrave ? "toast grave" : "toast" },
    element("span", {}, text),
  );
  if (action) {
    notice.append(element("button", { className: "quiet", onclick: action[1] }, action[0]));
  }
  notice.append(element("button", { className: "quiet", ariaLabel: "Dismiss" }, "✕"));
  notice.onclick = ({ target }) => {
    if (target instanceof HTMLButtonElement) notice.remove();
  };
  document.querySelector(".toast:not(.grave)")?.remove();
  find("div", "toasts").append(notice);
  if (!isGrave) setTimeout(() => notice.remove(), 7000);
  return notice;
}

export function download(name: string, content: string | Uint8Array, type: string): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
