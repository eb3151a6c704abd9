// Asking for the solution or the closest state, and showing the search while it lasts.

import { counted, element, enable, onClicks } from "../player/dom.js";
import { Game } from "../player/game.js";
import { LOADING } from "./client.js";
/** @import { Answer, Mode, Status } from "../player/types.js" */
/** @import { Progress, Refusal } from "./client.js" */
/** @import { Desk } from "./desk.js" */

/** Milliseconds between two updates of a search's status. */
const SEARCH_TICK = 250;

/** @implements {Mode} */
export class SearchMode {
  name = "search";
  tab = "watch";
  /** @type {Record<string, () => void>} */
  keys = { Escape: () => this.stop() };
  /** @type {"solve" | "closest"} The latest that was asked for. */
  job = "solve";
  /** @type {{solve?: Answer, closest?: Answer}} */
  answers = {};
  /** @type {{stop: AbortController, abort: AbortController, began: number, progress?: Progress} | undefined} */
  running;
  fault = "";

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.page = desk.page;
    onClicks({
      stop: () => this.stop(), searchAgain: () => this.search(this.job),
      closest: () => this.show("closest"), proof: () => this.show("solve"),
    });
    this.page.listeners.push(() => this.offerMore());
    addEventListener("pagehide", () => this.running?.abort.abort());
  }

  forget() {
    this.running?.abort.abort();
    this.running = undefined;
    this.answers = {};
    this.job = "solve";
  }

  /**
   * Opens an answer, after a search if it is not known yet.
   * @param {"solve" | "closest"} job
   */
  show(job) {
    const answer = this.answers[job];
    if (this.running) return this.page.open(this);
    if (!answer) return this.search(job);
    this.job = job;
    if (answer !== this.page.answer) this.page.setAnswer(answer);
    this.page.open(this.page.watch);
  }

  /** @param {"solve" | "closest"} job */
  async search(job) {
    /** @type {NonNullable<SearchMode["running"]>} */
    const running = { stop: new AbortController(), abort: new AbortController(), began: performance.now() };
    const { page } = this;
    this.running = running;
    this.job = job;
    this.fault = "";
    page.open(this);
    const ticks = setInterval(() => page.mode === this && page.update(), SEARCH_TICK);
    try {
      const known = this.answers[job]?.kind === "unknown" ? undefined : this.answers[job];
      const answer = await this.desk.solver.search(job, { ...this.desk.reading.question, known }, {
        stop: running.stop.signal, abort: running.abort.signal, listen: progress => { running.progress = progress; },
      });
      this.answers[job] = answer;
      page.setAnswer(answer);
    } catch (error) {
      if (this.running === running) this.fault = /** @type {Refusal} */ (error).message;
    }
    clearInterval(ticks);
    if (this.running !== running) return;
    this.running = undefined;
    page.open(page.mode === this && !this.fault ? page.watch : page.mode);
  }

  /** The search then ends with the best that it has. */
  stop() {
    this.running?.stop.abort();
    this.page.update();
  }

  /** Shows the buttons that lead on from an answer. */
  offerMore() {
    const { answer, mode, watch } = this.page;
    const shown = mode === watch ? answer : undefined;
    element("closest").hidden = shown?.kind !== "unsolvable";
    element("proof").hidden = !shown || this.job !== "closest";
    element("unproven").hidden = !shown || shown.proven;
  }

  picture() {
    return new Game(this.page.puzzle).picture();
  }

  /** @returns {Status} */
  refresh() {
    const { running } = this;
    for (const id of ["stop", "progress"]) element(id).hidden = !running;
    if (!running) return { text: this.fault, tone: "bad", retry: () => this.search(this.job) };
    const { progress, began, stop: { signal: { aborted: stopping } } } = running;
    enable("stop", !stopping);
    if (progress?.done) element("progress", HTMLProgressElement).value = progress.done;
    else element("progress").removeAttribute("value");
    if (stopping) return { text: "Stopping…" };
    if (this.desk.solver.transport.loading) return { text: LOADING };
    const seconds = Math.floor((performance.now() - began) / 1000);
    if (!progress) return { text: seconds > 0 ? `Searching, ${seconds} s.` : "Searching…", hurried: seconds > 0 };
    const best = this.page.puzzle.costs ? `a cost of ${progress.best}` : counted(progress.best, "step");
    const bounds = `Best so far: ${best}. Lower bound: ${progress.lowerBound}.`;
    return { text: `Searching, ${seconds} s. ${bounds}`, hurried: true };
  }
}
