// Keeps the draft and the page's puzzle in step. The solver alone decides what a draft means, and whether it is valid.

import { draftOf, withGame, withGiven } from "./draft.js";
import { showInAddress } from "./link.js";
import { Sheet } from "./sheet.js";
/** @import { Memory, Page } from "../player/page.js" */
/** @import { Puzzle, Status } from "../player/types.js" */
/** @import { Question, Reading, Refusal, Setup, Solver } from "./client.js" */
/** @import { Draft } from "./draft.js" */
/** @import { SearchMode } from "./search.js" */

/** How many changes can be undone, and how many earlier puzzles keep their moves and answers. */
export const REMEMBERED = 100;

/** @typedef {Memory & {answers?: SearchMode["answers"], job?: SearchMode["job"]}} Work What was done on one puzzle. */

/** @typedef {{draft: Draft, cursor?: number}} Stage A draft, and the cell at which the change away from it was typed, if it was. */

export class Desk {
  /** @type {Stage[]} For undo. */
  earlier = [];
  /** @type {Stage[]} For redo. */
  later = [];
  /** @type {Refusal | undefined} Why the draft is no puzzle, or could not be read. */
  fault;
  /** @type {Status | undefined} Shown until the next change. */
  notice;
  /** Counts the changes, so that a reply which has been overtaken is dropped. */
  changes = 0;
  /** @type {Promise<unknown>} Settles once the solver has replied to the latest change. */
  settled = Promise.resolve();
  /** @type {(puzzle: Puzzle) => void} Gives the page another puzzle. */
  replacePuzzle = () => {};

  /**
   * @param {Page} page
   * @param {Setup} setup
   * @param {Solver} solver
   */
  constructor(page, setup, solver) {
    this.page = page;
    this.setup = setup;
    this.solver = solver;
    this.reading = setup.first;
    this.sheet = this.sheetOf(this.draftOf(setup.first));
  }

  get draft() {
    return this.sheet.draft;
  }

  set draft(draft) {
    this.sheet = this.sheetOf(draft);
  }

  /** @param {string} game */
  gameChoice(game) {
    return this.setup.games.find(choice => choice.game === game) ?? this.setup.games[0];
  }

  /** @param {Draft} draft */
  sheetOf(draft) {
    return new Sheet(draft, this.gameChoice(draft.game));
  }

  /** @param {Reading} reading */
  draftOf(reading) {
    return draftOf(reading, this.gameChoice(reading.question.game));
  }

  /** @param {string} game */
  draftFor(game) {
    return withGame(this.draft, this.sheet.choice, this.gameChoice(game));
  }

  /**
   * Marks a point to which undo returns.
   * @param {number} [cursor]
   */
  beginChange(cursor) {
    this.earlier = [...this.earlier.slice(1 - REMEMBERED), { draft: this.draft, cursor }];
    this.later = [];
    this.changes++;
    this.notice = undefined;
  }

  /**
   * @param {Partial<Draft>} fields
   * @param {string[]} [notes] What to tell the user.
   */
  change(fields, notes = []) {
    const before = this.sheet.setAside;
    this.beginChange();
    if (fields.start || fields.width || fields.height) this.page.board.cursor = undefined; // typing starts at the top again
    this.draft = { ...this.draft, ...fields };
    const aside = [...this.sheet.setAside].filter(name => !before.has(name));
    const text = [...notes, sayAside(aside)].join(" ").trim();
    if (text) this.notice = { text };
    this.submit();
  }

  /** @param {string} game */
  chooseGame(game) {
    const next = this.sheetOf(this.draftFor(game));
    const sharesDraft = !next.choice.sample && !this.sheet.choice.sample;
    this.change(next.draft, sharesDraft ? sayKept(next.beyond(["start"])) : []);
  }

  /**
   * Undoes or redoes a change, and returns the cell at which it was typed, if it was.
   * @param {Stage[]} from
   * @param {Stage[]} to
   */
  travel(from, to) {
    const stage = from.pop();
    if (!stage) return undefined;
    to.push({ ...stage, draft: this.draft });
    this.draft = stage.draft;
    this.notice = undefined;
    this.submit();
    return stage.cursor;
  }

  /** Has the solver read the draft. */
  submit() {
    const change = ++this.changes;
    this.settled = this.solver.read("read", this.sheet.question()).then(
      reading => change === this.changes && this.accept(reading),
      refusal => change === this.changes && this.reject(refusal));
    this.page.update();
  }

  /**
   * Waits for a text to be read, and hands that on unless the draft has changed meanwhile. If it is refused, the promise fails.
   * @param {"read" | "random"} job
   * @param {Question} question
   * @param {(reading: Reading) => void} take
   */
  load(job, question, take) {
    const change = this.changes;
    const loading = this.solver.read(job, question).then(reading => change === this.changes && take(reading));
    this.settled = Promise.all([this.settled, loading.catch(() => {})]);
    return loading;
  }

  /**
   * Takes what a reading gives into the draft of its game, and says what stays from before.
   * @param {Reading} reading
   * @param {string[]} [gives] Without them, the reading is a whole puzzle.
   */
  adopt(reading, gives, quietly = false) {
    const draft = withGiven(this.draftFor(reading.question.game), this.draftOf(reading), gives);
    const notes = [...reading.notes ?? []];
    if (gives && !quietly) notes.push(`Read as ${reading.puzzle.name}.`, ...sayKept(this.sheetOf(draft).beyond(gives)));
    this.change(draft, notes);
  }

  /** Waits until the page's puzzle is the draft, even if that changes meanwhile, and reports whether it is valid. */
  async ready() {
    let awaited;
    do {
      awaited = this.settled;
      await awaited;
      this.page.input.lift(); // a stroke is submitted only when it ends
    } while (awaited !== this.settled);
    return !this.fault;
  }

  /** @param {Reading} reading */
  accept(reading) {
    this.fault = undefined;
    this.reading = reading;
    showInAddress(reading.question);
    if (JSON.stringify(reading.puzzle) !== JSON.stringify(this.page.puzzle)) this.replacePuzzle(reading.puzzle);
    this.page.update();
  }

  /** @param {Refusal} refusal */
  reject(refusal) {
    this.fault = refusal;
    this.page.update();
  }

  /**
   * @param {string} text
   * @param {Status["retry"]} [retry]
   */
  complain(text, retry) {
    this.notice = { text, tone: "bad", retry };
    this.page.update();
  }
}

/** @param {string[]} names */
export const sayAside = names => names.length === 0 ? "" : `Set aside until it fits again: ${names.join(", ")}.`;

/** @param {string[]} names */
const sayKept = names => names.length === 0 ? [] : [`Kept from before: ${names.join(", ")}.`];
