// Stepping through an answer, or looking at the proof that there is none.

import { clamp, element, enable, onClicks, setText, withText } from "./dom.js";
import { Replay } from "./game.js";
/** @import { Page } from "./page.js" */
/** @import { Answer, Mode, Status } from "./types.js" */

/** A run through all steps aims to last this long, within the limits on one step. All are in milliseconds. */
const RUN_TIME = 40_000, QUICKEST_STEP = 40, SLOWEST_STEP = 700;

/** The list shows this many steps at a time. */
const LISTED_STEPS = 60;

/** @implements {Mode} */
export class WatchMode {
  name = "watch";
  tab = "watch";
  /** @type {Record<string, () => void>} */
  keys = {};
  timer = 0;
  /** @type {number[]} */
  staysWrong = [];
  /** @type {number | undefined} The first step in the list. */
  listed;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.replay = new Replay(page.puzzle, []);
    const actions = {
      first: () => this.goTo(0), back: () => this.goTo(this.replay.step - 1), run: () => this.runOrPause(),
      next: () => this.goTo(this.replay.step + 1), last: () => this.goTo(Infinity), takeOver: () => this.takeOver(),
    };
    onClicks(actions);
    this.stepKeys = {
      Home: actions.first, ArrowLeft: actions.back, " ": actions.run, ArrowRight: actions.next, End: actions.last,
      t: actions.takeOver,
    };
    this.scrub = element("scrub", HTMLInputElement);
    this.scrub.addEventListener("input", () => this.goTo(this.scrub.valueAsNumber));
  }

  /** Takes up the page's answer. */
  load(step = 0) {
    const { puzzle, answer } = this.page;
    this.leave();
    this.replay = new Replay(puzzle, answer?.presses ?? []);
    this.replay.goTo(Infinity);
    this.staysWrong = answer?.kind === "closest" ? this.replay.game.wrong() : [];
    this.replay.goTo(step);
    this.keys = this.replay.presses.length > 0 ? this.stepKeys : {};
    this.listed = undefined;
  }

  leave() {
    clearInterval(this.timer);
    this.timer = 0;
  }

  /** @param {number} step */
  goTo(step) {
    this.leave();
    this.replay.goTo(step);
    this.page.update();
  }

  runOrPause() {
    const { replay } = this;
    if (this.timer) return this.goTo(replay.step);
    if (replay.step === replay.presses.length) replay.goTo(0);
    const stride = Math.ceil(replay.presses.length * QUICKEST_STEP / RUN_TIME);
    this.timer = setInterval(() => {
      replay.goTo(replay.step + stride);
      if (replay.step === replay.presses.length) this.leave();
      this.page.update();
    }, clamp(RUN_TIME / replay.presses.length, QUICKEST_STEP, SLOWEST_STEP));
    this.page.update();
  }

  /** The presses of a closest state ignore any limit on which bulbs may be pressed, so they are no legal start. */
  canTakeOver() {
    return this.page.answer?.kind === "solution" || this.page.puzzle.press === "any";
  }

  takeOver() {
    if (!this.canTakeOver()) return;
    this.page.play.takeOver(this.replay.made());
    this.page.open(this.page.play);
  }

  picture() {
    const { presses, step, game: { frame, puzzle } } = this.replay;
    const picture = this.replay.picture();
    const witness = this.page.answer?.witness;
    if (witness) picture.witness = frame.parse(witness);
    if (this.staysWrong.length > 0) picture.staysWrong = this.staysWrong;
    if (step === presses.length) {
      const inSight = picture.staysWrong?.slice(0, 1) ?? picture.inSight;
      return { ...picture, inSight, last: undefined, origin: undefined, reach: undefined };
    }
    const toPress = new Int32Array(picture.cells.length);
    for (let i = presses.length - 1; i >= step; i--) {
      const cell = frame.cellAt(presses[i]);
      toPress[cell] = puzzle.states === 2 ? i + 1 : toPress[cell] + 1;
    }
    const next = frame.cellAt(presses[step]);
    return { ...picture, toPress, next, inSight: [...picture.inSight ?? [], next] };
  }

  /** @returns {Status} */
  refresh() {
    const { presses, step } = this.replay;
    const { answer } = this.page;
    if (!answer) return { text: "" };
    setText("headline", answer.headline);
    setText("standing", answer.standing);
    setText("reason", answer.reason);
    element("standing").className = answer.proven ? "proven" : "";
    for (const id of ["transport", "steps", "stepKeys"]) element(id).hidden = presses.length === 0;
    element("takeOver").hidden = !this.canTakeOver();
    for (const id of ["first", "back"]) enable(id, step > 0);
    for (const id of ["next", "last"]) enable(id, step < presses.length);
    element("run").setAttribute("aria-label", this.timer ? "Pause" : "Run through the steps");
    element("run").classList.toggle("running", this.timer !== 0);
    this.scrub.max = String(presses.length);
    this.scrub.value = String(step);
    this.scrub.setAttribute("aria-valuetext", `step ${step} of ${presses.length}`);
    this.scrub.style.setProperty("--done", `${100 * step / (presses.length || 1)}%`);
    this.listSteps();
    return { ...this.describe(answer), hurried: this.timer !== 0 };
  }

  /** The slider is the keyboard's way to the same steps, so these are no stops for Tab. */
  listSteps() {
    const { presses, step, game: { frame } } = this.replay;
    const current = clamp(step, 0, Math.max(presses.length - 1, 0));
    const first = current - current % LISTED_STEPS;
    const end = Math.min(first + LISTED_STEPS, presses.length);
    const list = element("stepList");
    if (first !== this.listed) {
      this.listed = first;
      setText("stepRange", end - first < presses.length ? `Steps ${first + 1} to ${end}` : "Steps");
      const longest = Math.max(...presses.slice(first, end).map(point => frame.nameOf(point).length));
      list.style.setProperty("--chip", `${Math.max(longest - 1, 5)}ch`);
      list.replaceChildren(...presses.slice(first, end).map((point, i) => {
        const button = withText("button", frame.nameOf(point));
        button.tabIndex = -1;
        button.setAttribute("aria-label", `Step ${first + i + 1}: ${frame.nameOf(point)}`);
        button.addEventListener("click", () => this.goTo(first + i + 1));
        return button;
      }));
    }
    [...list.children].forEach((button, i) => {
      button.classList.toggle("done", first + i < step);
      button.setAttribute("aria-current", first + i === step ? "step" : "false");
    });
  }

  /**
   * @param {Answer} answer
   * @returns {Status}
   */
  describe({ kind, headline, standing, proven, witness }) {
    const { presses, step, game } = this.replay;
    if (kind === "unknown") return { text: `${headline}.` };
    if (kind === "unsolvable") {
      return { text: witness ? `${headline}. The marked bulbs show why.` : `${headline}.`, tone: "bad" };
    }
    if (step < presses.length) {
      const next = game.frame.nameOf(presses[step]);
      if (step === 0) return { text: `${headline}, ${standing}. First press ${next}.` };
      const pressed = game.frame.nameOf(presses[step - 1]);
      const wrong = game.wrong().length;
      return { text: `Step ${step} of ${presses.length}: pressed ${pressed}; ${wrong} wrong. Next: ${next}.` };
    }
    if (kind === "closest") {
      const verdict = proven ? "No presses do better" : "Other presses may do better";
      return { text: `${headline}. ${verdict}.`, tone: "bad" };
    }
    if (step === 0) return { text: "The board starts solved.", tone: "good" };
    return { text: `Solved in ${headline}, ${standing}.`, tone: "good", cheer: `${headline}, ${standing}` };
  }
}
