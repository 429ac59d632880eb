// Shows a log's replay over the page. The log stays in the browser.

import { button, capitalised, html, setChildren } from "../../crates/render/src/page/dom.js";
import { guardScreen } from "../../crates/room/src/page/tap_guard.js";
import { startEngine } from "./engine.js";
import { createGamePicker } from "./game_picker.js";

/** @import { Engine } from "./engine.js" */
/** @import { WorkerReport } from "../workers/messages.js" */

/** A log is held in memory, twice while it is read. */
export const MAX_LOG_MB = 250;

/** @type {LogViewer | null} */
let openViewer = null;

/**
 * @param {Blob} file
 * @param {string} name
 */
export function viewLog(file, name) {
  openViewer?.close();
  openViewer = new LogViewer(file, name);
}

/** @param {Window} target A file that is dropped anywhere on it is opened as a log. */
export function acceptDroppedLogs(target) {
  target.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  target.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    viewLog(file, file.name);
  });
}

class LogViewer {
  #dialog = html("dialog", { id: "log-viewer", "aria-labelledby": "log-name" });
  #name = html("b", { id: "log-name" });
  #saveLink = html("a", { id: "save-replay", hidden: "" }, "Save");
  #warning = html("p", { class: "alarm", role: "status" });
  #stage = html("div", { class: "stage" });
  /** @type {ReturnType<typeof createGamePicker> | null} */
  #picker = null;
  /** @type {Engine} */
  #engine;
  /** The game that is shown or on its way, once the log has been read. */
  #number = 0;

  /**
   * @param {Blob} file
   * @param {string} name
   */
  constructor(file, name) {
    this.#engine = startEngine((report) => this.#follow(report));
    this.#name.append(name);
    const close = button("Close", () => this.close(), { autofocus: "" });
    const bar = html("div", { class: "bar" }, this.#name, this.#saveLink, close);
    this.#dialog.append(bar, this.#warning, this.#stage);
    this.#dialog.onclose = () => this.close();
    document.body.append(this.#dialog);
    this.#dialog.showModal();
    if (file.size > MAX_LOG_MB * 1e6) {
      this.#showFailure(`it has over ${MAX_LOG_MB} MB; the visualizer opens a log of any size`);
    } else {
      this.#showWaiting("Reading the log…");
      this.#engine.request({ do: "open_log", file });
    }
  }

  close() {
    if (!this.#dialog.isConnected) return;
    this.#engine.stop();
    this.#show();
    this.#dialog.close();
    this.#dialog.remove();
    // A second tap on Close would land on Leave.
    guardScreen(false);
  }

  /** @param {WorkerReport} report */
  #follow(report) {
    if ("number" in report && report.number !== this.#number) return;
    if (report.type === "log") this.#listGames(report.count, report.damage);
    if (report.type === "titles") this.#picker?.fillMenu(report.first, report.titles);
    if (report.type === "progress") this.#showProgress(report.share);
    if (report.type === "replay") this.#showReplay(report.page);
    if (report.type === "failure") this.#showFailure(report.text);
  }

  /**
   * @param {number} count
   * @param {string | undefined} damage
   */
  #listGames(count, damage) {
    setChildren(this.#warning, damage && `The rest of the log cannot be read: ${damage}`);
    this.#picker = createGamePicker(
      count,
      (number) => {
        this.#number = number;
        this.#showWaiting("Reading the game…");
        this.#engine.request({ do: "show_game", number });
      },
      (first, count) => this.#engine.request({ do: "list_games", first, count }),
    );
    this.#name.after(this.#picker.element);
    this.#picker.pick(1);
  }

  /** @param {string} text */
  #showWaiting(text) {
    this.#show(html("p", { role: "status" }, text));
  }

  /** @param {number} share From 0 to 1. */
  #showProgress(share) {
    let bar = this.#stage.querySelector("progress");
    if (!bar) {
      bar = html("progress", { "aria-label": "Heat" });
      const skip = button("Show it without heat", () => this.#engine.request({ do: "skip_heat" }));
      this.#showWaiting("Working out the heat of every move…");
      this.#stage.append(bar, skip);
    }
    bar.value = share;
  }

  /** @param {string} reason */
  #showFailure(reason) {
    const what = this.#number > 0 ? `Game ${this.#number}` : "This file";
    const parts = capitalised(reason).split("`");
    const words = parts.map((part, index) => (index % 2 ? html("code", {}, part) : part));
    this.#show(html("h2", {}, `${what} cannot be shown`), html("p", { role: "alert" }, ...words));
  }

  /** @param {Blob} page */
  #showReplay(page) {
    const address = URL.createObjectURL(page);
    // A new frame each time, as a new address in an old one would add to the browser's history.
    const frame = html("iframe", { src: address, title: "Replay" });
    frame.onload = () => {
      const inner = frame.contentWindow;
      if (!inner) return;
      acceptDroppedLogs(inner);
      inner.addEventListener("keydown", ({ key }) => {
        if (key === "Escape" && !inner.document.querySelector("dialog[open]")) this.close();
      });
      // Its address would lead nobody else to it.
      inner.document.getElementById("link")?.toggleAttribute("hidden", true);
      // Whoever is stepping through the games keeps the keyboard.
      if (!this.#picker?.element.contains(document.activeElement)) inner.focus();
    };
    this.#show(frame);
    const download = `replay-${this.#number}.html`;
    Object.assign(this.#saveLink, { href: address, download, hidden: false });
  }

  /** @param {Element[]} children */
  #show(...children) {
    URL.revokeObjectURL(this.#saveLink.href);
    this.#saveLink.hidden = true;
    setChildren(this.#stage, ...children);
  }
}
