// The page as a whole: its puzzle and answer, the mode that is open, and what survives a reload.

import { describeCell, showKey, showRules } from "./about.js";
import { BoardView } from "./board.js";
import { element, onClicks, setPressed, setText } from "./dom.js";
import { Input } from "./input.js";
import { PlayMode } from "./play.js";
import { WatchMode } from "./watch.js";
/** @import { Answer, Mode, Point, Puzzle, Status } from "./types.js" */

const TAB_NAMES = { solution: "Solution", closest: "Closest", unsolvable: "Proof", unknown: "Result" };

/**
 * @typedef {object} Memory What the user has done with a puzzle.
 * @property {string} puzzle Its identity.
 * @property {string} mode
 * @property {Point[]} moves
 * @property {Point[][]} shelved
 * @property {number} step
 */

export class Page {
  board = new BoardView();
  /** @type {Answer | undefined} */
  answer;
  /** @type {(() => void)[]} These are called after each update. */
  listeners = [];
  /** @type {Status["retry"]} That of the status which is shown. */
  retry;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.input = new Input(this);
    this.play = new PlayMode(this);
    this.watch = new WatchMode(this);
    /** @type {Mode} */
    this.mode = this.play;
    onClicks({ retry: () => this.retry?.() });
    showRules(puzzle);
  }

  /** @param {Puzzle} puzzle */
  setPuzzle(puzzle) {
    this.puzzle = puzzle;
    this.play.load([]);
    this.setAnswer(undefined);
    showRules(puzzle);
  }

  /** @param {Answer | undefined} answer */
  setAnswer(answer) {
    this.answer = answer;
    this.watch.load();
  }

  /** @param {Mode} mode */
  open(mode) {
    if (mode !== this.mode) {
      this.mode.leave?.();
      this.board.cursor = undefined;
      element("panel").scrollTop = 0;
      scrollTo(0, 0);
    }
    this.mode = mode;
    this.update();
  }

  update() {
    const { mode, board } = this;
    const focused = document.activeElement;
    for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-mode]"))) {
      part.hidden = !part.dataset.mode?.split(" ").includes(mode.name);
    }
    for (const tab of element("tabs").children) setPressed(tab.id, tab.id === mode.tab);
    setText("watch", this.answerTab());
    this.showStatus(mode.refresh());

    const picture = mode.picture();
    board.scroller.classList.toggle("picking", mode.pick !== undefined);
    board.scroller.setAttribute("aria-label", `Board: ${this.puzzle.name}`);
    board.show(picture);
    showKey(picture);
    const infinite = this.puzzle.rule.kind === "infinite";
    setText("cursor", board.cursor === undefined ? "" : describeCell(picture, board.cursor, infinite));
    for (const listener of this.listeners) listener();
    // The keyboard would be left nowhere if its control has just been hidden.
    if (focused && !focused.checkVisibility()) board.scroller.focus({ preventScroll: true });
  }

  answerTab() {
    return this.answer ? TAB_NAMES[this.answer.kind] : "Solve";
  }

  /** @param {Status} status */
  showStatus({ text, tone, cheer, hurried, retry }) {
    this.retry = retry;
    element("retry").hidden = !retry;
    element("status").setAttribute("aria-live", hurried ? "off" : "polite");
    element("status").className = cheer === undefined ? tone ?? "" : "unseen";
    setText("status", text);
    element("banner").hidden = cheer === undefined;
    setText("cheer", cheer ?? "");
  }

  identity() {
    return JSON.stringify({ ...this.puzzle, fromTop: undefined });
  }

  /** @returns {Memory} */
  memory() {
    const { mode, play, watch } = this;
    return {
      puzzle: this.identity(), mode: mode.name, moves: play.replay.made(), shelved: play.shelved,
      step: watch.replay.step,
    };
  }

  /** @param {Memory} memory */
  restore({ moves, shelved, step }) {
    this.play.load(moves, shelved);
    this.watch.load(step);
  }
}

const MEMORY_KEY = `relight: ${location.pathname}`;

/**
 * Keeps a memory for as long as the tab lives, in place of the one from before the last reload.
 * @param {() => Memory} memory
 */
export function rememberAcrossReloads(memory) {
  document.addEventListener("visibilitychange", () => {
    try {
      sessionStorage.setItem(MEMORY_KEY, JSON.stringify(memory()));
    } catch {
      // The browser's storage is full or forbidden. The page works without it.
    }
  });
}

/**
 * Returns what was kept before the last reload, which may be about another puzzle.
 * @returns {Memory | undefined}
 */
export function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(MEMORY_KEY) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}
