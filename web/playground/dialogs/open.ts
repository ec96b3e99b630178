// Opening by paste, drop or file.

import type { Entry } from "mazeroll";
import type { Desk } from "../page/desk.js";
import { find, isTyping, onClick, tell } from "../page/dom.js";
import { capitalised, causeOf, figure } from "../page/words.js";
import { thumbnail } from "../view/board.js";
import { LONGEST_TITLE, readOptionLines, sizeOf } from "../work/level.js";
import { Latest, type Engine } from "../worker/engine.js";
import type { Findings, Reading } from "../worker/readings.js";
import { card, dialog } from "./dialog.js";
import { fittedPicture } from "./fitted.js";

const MOST_BYTES = 128 << 20;

interface Source {
  title: string;
  file: Blob;
  /** That of a ROS map, whose description is the `file`. */
  picture?: Blob;
  /** `null` once it is known to be no set. */
  entries?: Entry[] | null;
  /** What was dropped or pasted on the page opens at once, if there is nothing to choose or to check. */
  isEager: boolean;
}

const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

export class Opener {
  readonly #desk: Desk;
  readonly #dialog: HTMLDialogElement;
  readonly #readers = new Latest();
  readonly #pasted = find("textarea", "pasted");
  readonly #options = find("textarea", "reading-options");
  readonly #entry = find("input", "entry");
  #source: Source | undefined;

  constructor(desk: Desk) {
    this.#desk = desk;
    // Text that was typed is still there after a slip of the Escape key.
    this.#dialog = dialog(desk, "open", () => this.#takeText(this.#pasted.value, false));
    this.#dialog.addEventListener("close", () => !this.#dialog.open && this.#take(undefined));
    this.#pasted.oninput = () => this.#takeText(this.#pasted.value, false);
    this.#options.oninput = this.#entry.oninput = () => this.#examine();

    const chooser = find("input", "file");
    onClick("choose-file", () => chooser.click());
    chooser.onchange = () => {
      this.#takeFiles([...(chooser.files ?? [])]);
      chooser.value = "";
    };
    document.addEventListener("paste", (event) => this.#receive(event, event.clipboardData));
    document.addEventListener("drop", (event) => this.#receive(event, event.dataTransfer));
    document.addEventListener("dragover", (event) => {
      document.body.classList.toggle("dropping", event.dataTransfer?.types.includes("Files"));
      if (!isTyping(event) || event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    for (const type of ["dragleave", "drop"]) {
      document.addEventListener(type, () => document.body.classList.remove("dropping"));
    }
  }

  #receive(event: Event, data: DataTransfer | null): void {
    // A spreadsheet copies a picture of its cells beside their text.
    const [text, files] = [data?.getData("text/plain") ?? "", [...(data?.files ?? [])]];
    const isText = files.length === 0 || (event.type === "paste" && text.includes("\t"));
    if (event.defaultPrevented || (isText && (isTyping(event) || !text.trim()))) return;
    event.preventDefault();
    // Options that were meant for another file are out of sight.
    if (!this.#dialog.open) this.#options.value = "";
    if (isText) this.#takeText(text, true);
    else this.#takeFiles(files);
  }

  #takeText(text: string, isEager: boolean): void {
    this.#pasted.value = text;
    this.#take(
      text.trim()
        ? { title: "", file: new Blob([text], { type: "image/svg+xml" }), isEager }
        : undefined,
    );
  }

  #takeFiles(files: File[]): void {
    const description =
      files.length === 2 ? files.find((it) => /\.ya?ml$/i.test(it.name)) : undefined;
    const file = description ?? files[0];
    if (!file) return;
    this.#pasted.value = "";
    const picture = description && files.find((it) => it !== description);
    const isRefused = files.length > (picture ? 2 : 1) || files.some((it) => it.size > MOST_BYTES);
    this.#take(
      isRefused
        ? undefined
        : { title: file.name.replace(/\.\w+$/, ""), file, picture, isEager: true },
    );
    if (isRefused) {
      this.#say(
        `Open one file of up to ${MOST_BYTES >> 20} MB, or a ROS map’s description with its picture.`,
        true,
      );
    }
  }

  #take(source: Source | undefined): void {
    this.#source = source;
    this.#entry.value = "1";
    find("label", "entry-field").hidden = true;
    find("span", "file-name").textContent =
      source?.file instanceof File
        ? source.file.name
        : "Text, CSV, a set, Sokoban, NumPy or a picture";
    this.#examine();
  }

  #say(text: string, isError = false): void {
    find("div", "readings").replaceChildren();
    tell(find("p", "open-status"), text, isError ? "bad" : "plain");
    if (!text || this.#dialog.open) return;
    document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
    this.#dialog.showModal();
  }

  #examine(): void {
    const source = this.#source;
    this.#say(source ? "Reading…" : "");
    if (!source) return this.#readers.drop();
    this.#readers.ask(async (engine, isWanted) => {
      try {
        const [findings, entry] = await this.#read(engine, source);
        if (isWanted()) await this.#offer(source, findings, entry, isWanted);
      } catch (error) {
        if (isWanted()) this.#say(`${capitalised(causeOf(error))}.`, true);
      }
    });
  }

  async #read(engine: Engine, source: Source): Promise<[Findings, Entry?]> {
    const options = readOptionLines(this.#options.value);
    if (source.entries === undefined) {
      source.entries = await engine.run("split", await bytesOf(source.file));
    }
    if (!source.entries) {
      return [
        await engine.run(
          "examine",
          await bytesOf(source.file),
          options,
          source.picture && (await bytesOf(source.picture)),
        ),
      ];
    }
    const [count, entry] = [source.entries.length, source.entries[this.#entry.valueAsNumber - 1]];
    this.#entry.max = String(count);
    find("label", "entry-field").hidden = false;
    find("span", "entry-count").textContent =
      `of ${figure(count)}${entry ? `, at ${entry.place}` : ""}`;
    if (!entry) throw new Error(`choose a level from 1 to ${figure(count)}`);
    if (entry.error) throw new Error(entry.error);
    return [await engine.run("examine", new TextEncoder().encode(entry.maze), options), entry];
  }

  async #offer(
    source: Source,
    { doubt, readings }: Findings,
    entry: Entry | undefined,
    isWanted: () => boolean,
  ): Promise<void> {
    const name =
      entry &&
      (typeof entry.id === "string" ? entry.id : `${source.title || "Level"} ${this.#entry.value}`);
    const open = ({ level }: Reading): void => {
      this.#pasted.value = this.#options.value = "";
      this.#desk.adopt(
        { title: (name ?? source.title).slice(0, LONGEST_TITLE), level },
        entry?.reply ?? undefined,
      );
    };
    const [first] = readings;
    const isPlain = first && !doubt && !first.fit && !first.note && !entry;
    if (isPlain && source.isEager) return open(first);
    source.isEager = false;

    const cards = await Promise.all(
      readings.map(async (reading) => {
        const { level, label, note, fit } = reading;
        // A picture that fits no grid has a cell for each pixel.
        const place =
          fit ?? (note && !source.picture ? { left: 0, top: 0, width: 1, height: 1 } : null);
        const picture =
          (place && (await fittedPicture(source.file, level, place))) ?? thumbnail(level);
        const remark = note ? `${capitalised(note)}.` : sizeOf(level.grid).join(" × ");
        return card(picture, capitalised(label) || "Open this level", remark, () => open(reading));
      }),
    );
    if (!isWanted()) return;
    const advice = first ? " Choose a reading:" : "";
    this.#say(
      doubt
        ? `${capitalised(causeOf(first ? doubt.replace(/( \(see|; [^;]*$).*/, "") : doubt))}.${advice}`
        : "",
      !first,
    );
    if (!first && doubt?.includes("`")) find("details", "reading-more").open = true;
    find("div", "readings").replaceChildren(...cards);
  }
}
