// Saving a file, and sharing a link.

import type { DrawOptions } from "mazeroll";
import type { Desk } from "../page/desk.js";
import { download, find, onClick, tell } from "../page/dom.js";
import { figure, whyUnanswered } from "../page/words.js";
import { toFragment } from "../work/link.js";
import { isCancelled } from "../worker/engine.js";
import { dialog } from "./dialog.js";

/** Chat programs and mail often cut a longer link. */
const LONG_LINK = 8000;

export function setUpSaving(desk: Desk): void {
  const status = find("p", "save-status");
  dialog(desk, "save", () => tell(status, ""));

  /** `make` gives the file's ending, its content and its type. */
  const saveOn = (id: string, make: () => Promise<[string, string | Uint8Array, string]>): void =>
    onClick(id, async () => {
      tell(status, "Saving…");
      try {
        const [ending, content, type] = await make();
        const stem =
          desk.history.work.title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "level";
        download(`${stem}.${ending}`, content, type);
        tell(
          status,
          `Saved as ${stem}.${ending}${ending === "json" ? ", since text cannot hold this level" : ""}.`,
        );
      } catch (error) {
        if (!isCancelled(error)) tell(status, `Not saved. ${whyUnanswered(error)}`, "bad");
      }
    });

  saveOn("save-text", async () => {
    const { level } = desk.history;
    const text = await desk.quick.run("text", level);
    return text === null
      ? ["json", JSON.stringify(level), "application/json"]
      : ["txt", text, "text/plain"];
  });
  for (const [format, type] of [
    ["png", "image/png"],
    ["svg", "image/svg+xml"],
  ] as const) {
    saveOn(`save-${format}`, async () => {
      const [{ title, level }, { value }] = [desk.history.work, find("select", "show")];
      const look = (
        value === "animated" ? { show: "solution", animate: true } : { show: value }
      ) as DrawOptions;
      return [format, await desk.errands.run("picture", level, format, { ...look, title }), type];
    });
  }
}

export function setUpSharing(desk: Desk): void {
  const [link, status] = [find("input", "link"), find("p", "share-status")];
  dialog(desk, "share", async () => {
    link.value = "";
    link.value = new URL(await toFragment(desk.history.work), location.href).href;
    const { length } = link.value;
    tell(
      status,
      length > LONG_LINK
        ? `It has ${figure(length)} characters, which some programs cut. A saved file is safer.`
        : "",
    );
  });
  link.onfocus = () => link.select();
  onClick("copy-link", async () => {
    try {
      await navigator.clipboard.writeText(link.value);
      tell(status, "Copied.");
    } catch {
      link.focus();
      tell(status, "The browser would not copy it, so it is selected for you.");
    }
  });
}
