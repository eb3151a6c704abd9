// Playing the board by hand, with undo and hints.

import { describeTerms } from "./about.js";
import { counted, element, enable, onClicks, setPressed, setText } from "./dom.js";
import { Replay } from "./game.js";
import { hintFrom, sharedSteps } from "./hints.js";
/** @import { Hint, Route } from "./hints.js" */
/** @import { Page } from "./page.js" */
/** @import { Answer, Mode, Point, Status } from "./types.js" */

/** @implements {Mode} */
export class PlayMode {
  name = "play";
  tab = "play";
  /** @type {Record<string, () => void>} */
  keys = {
    u: () => this.undo(), Backspace: () => this.undo(), r: () => this.redo(),
    h: () => {
      this.page.input.moveCursor([0, 0]); // it then goes to the hint, for Enter to press
      this.askHint();
    },
  };
  /** @type {((moves: Point[], signal: AbortSignal) => Promise<Answer>) | undefined} The solver, if there is one. */
  adviser;
  /** @type {AbortController | undefined} Set while the adviser is at work. */
  asking;
  /** @type {Route | undefined} The adviser's latest. Keeping to it means that unproven hints cannot go in circles. */
  advice;
  /** @type {Hint | undefined} */
  hint;
  /** @type {Status | undefined} Shown until the next move. */
  notice;
  /** @type {Point[][]} The player's own moves that were put aside for others, the latest first. */
  shelved = [];
  /** A tap only shows what a press reaches and costs, as a finger cannot point without pressing. */
  looking = false;
  /** @type {number | undefined} The cell that was looked at last. */
  lookedAt;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.replay = new Replay(page.puzzle, []);
    onClicks({
      undo: () => this.undo(), redo: () => this.redo(), restart: () => this.goTo(0), hint: () => this.askHint(),
      unshelve: () => this.unshelve(), look: () => this.look(!this.looking),
    });
  }

  /**
   * @param {Point[]} moves
   * @param {Point[][]} [shelved]
   */
  load(moves, shelved = []) {
    this.replay = new Replay(this.page.puzzle, moves);
    this.replay.goTo(moves.length);
    this.shelved = shelved;
    this.advice = undefined;
    this.leave();
  }

  /** @param {Point[]} steps */
  takeOver(steps) {
    this.load(steps, [...this.worthKeeping(), ...this.shelved]);
  }

  /** The present moves go to the back, so that the button goes round all that were put aside. */
  unshelve() {
    this.load(this.shelved[0], [...this.shelved.slice(1), ...this.worthKeeping()]);
    this.page.update();
  }

  /** Returns a list that holds the moves, unless they are only the first steps of the answer. */
  worthKeeping() {
    const own = this.replay.step > 0 ? this.replay.made() : this.replay.presses; // after Start again, Redo has them
    return sharedSteps(this.page.answer?.presses ?? [], own) === own.length ? [] : [own];
  }

  /** @param {boolean} looking */
  look(looking) {
    this.leave();
    this.looking = looking;
    if (looking) this.notice = { text: "Choose a press to look at it, or Look again to play on." };
    this.page.update();
  }

  /** Drops what was said about the position. */
  leave() {
    this.asking?.abort();
    this.asking = undefined;
    this.hint = undefined;
    this.notice = undefined;
    this.looking = false;
    this.lookedAt = undefined;
  }

  /** @param {number} step */
  goTo(step) {
    this.replay.goTo(step);
    this.leave();
    this.page.update();
  }

  undo() {
    this.goTo(this.replay.step - 1);
  }

  redo() {
    this.goTo(this.replay.step + 1);
  }

  /**
   * @param {number} cell
   * @param {boolean} again
   */
  pick(cell, again) {
    const { game } = this.replay;
    // With two states the second half of a double click could only undo the first, or be refused.
    if (again && game.puzzle.states === 2) return;
    const point = game.frame.pointOf(cell);
    const reason = game.whyIllegal(cell);
    if (this.looking) {
      const terms = describeTerms({ ...game.picture(), reach: game.reach(cell) }, cell);
      this.lookedAt = cell;
      this.notice = { text: `Only looking: ${game.frame.nameOfCell(cell)} ${terms}.` };
    } else if (reason) {
      this.notice = { text: `Not allowed: ${game.frame.nameOfCell(cell)} ${reason}.`, tone: "bad" };
    } else {
      this.replay.branch(point);
      this.leave();
      this.bringCursorTo(point);
    }
    this.page.update();
  }

  /** @param {Point} point */
  bringCursorTo(point) {
    if (this.page.board.cursor !== undefined) this.page.input.putCursor(this.replay.game.frame.cellAt(point));
  }

  canHint() {
    const held = this.page.answer?.kind === "solution" || this.page.answer?.kind === "closest";
    return held || this.adviser !== undefined;
  }

  async askHint() {
    const { game } = this.replay;
    if (this.asking || !this.canHint() || game.wrong().length === 0) return;
    this.leave(); // with Look still on, a tap on the hint would not press it
    const moves = this.replay.made();
    const { answer } = this.page;
    const held = answer && !this.isClosest() ? hintFrom(game, { after: [], answer }, moves) : undefined;
    const advised = this.advice && hintFrom(game, this.advice, moves);
    const known = [held, advised].find(hint => hint?.onRoute && hint.solves);
    // The adviser could only repeat that the board is unsolvable.
    const towardsClosest = answer?.kind === "closest" && this.page.watch.canTakeOver() || this.isClosest();
    if (known || towardsClosest || !this.adviser) this.give(known ?? held, this.whyNoHint(moves));
    else await this.consult(this.adviser, moves);
    this.page.update();
  }

  /** Reports whether the answer is a closest state, and leaves no fewer bulbs wrong than there are now. */
  isClosest() {
    const { answer } = this.page;
    return answer?.kind === "closest" && this.replay.game.wrong().length <= answer.cost;
  }

  closeness() {
    const { better = Infinity, lowerBound, proven } = this.page.answer ?? {};
    const wrong = this.replay.game.wrong().length;
    if (better < wrong) return `The answer leads no closer, but it can be done with ${counted(better, "wrong bulb")}.`;
    if (proven || wrong === lowerBound) return "This is a closest state: no presses leave fewer bulbs wrong.";
    return "No closer state is known.";
  }

  /** @param {Point[]} moves */
  whyNoHint(moves) {
    if (this.isClosest()) return this.closeness();
    const astray = moves.length - sharedSteps(this.page.answer?.presses ?? [], moves);
    return `The order of presses matters here, and the answer goes another way. ` +
      `Undo ${counted(astray, "move")} for a hint.`;
  }

  /**
   * @param {NonNullable<PlayMode["adviser"]>} adviser
   * @param {Point[]} moves
   */
  async consult(adviser, moves) {
    const asking = new AbortController();
    this.asking = asking;
    this.notice = { text: "Looking for the best move…" };
    this.page.update();
    try {
      const answer = await adviser(moves, asking.signal);
      this.advice = { after: moves, answer };
      const hint = answer.kind === "solution" ? hintFrom(this.replay.game, this.advice, moves) : undefined;
      const unsolvable = `No moves solve this board. The ${this.page.answerTab()} tab says more.`;
      this.give(hint, answer.kind === "unsolvable" ? unsolvable : answer.reason);
    } catch (error) {
      if (asking.signal.aborted) return;
      this.notice = { text: /** @type {Error} */ (error).message, tone: "bad" };
    }
    this.asking = undefined;
  }

  /**
   * @param {Hint | undefined} hint
   * @param {string} otherwise What to say if there is none.
   */
  give(hint, otherwise) {
    this.hint = hint;
    this.notice = { text: otherwise };
    if (!hint) return;
    this.replay.game.makeRoom([hint.press]);
    this.bringCursorTo(hint.press);
    this.page.board.comeIntoView();
    const priced = this.page.puzzle.costs !== undefined;
    const steps = counted(hint.steps, "step") + (priced ? ` at a cost of ${hint.cost}` : "");
    let outlook = `${steps} to go, which may not be the ${priced ? "least" : "fewest"}`;
    if (hint.shortest) outlook = `${steps} to go, on a ${priced ? "cheapest" : "shortest"} solution`;
    if (!hint.solves) outlook = `${steps} to the closest state`;
    this.notice = { text: `Hint: press ${this.replay.game.frame.nameOf(hint.press)}; ${outlook}.`, tone: "hint" };
  }

  picture() {
    const { game } = this.replay;
    const picture = this.replay.picture();
    const considered = this.page.board.cursor ?? this.page.input.hovered ?? this.lookedAt;
    if (considered !== undefined && game.frame.holds(considered)) {
      picture.origin = considered;
      picture.reach = game.reach(considered);
    }
    if (this.lookedAt !== undefined) {
      picture.chosen = this.lookedAt;
      picture.last = undefined; // it has the same outline
    }
    if (this.hint) {
      picture.next = game.frame.cellAt(this.hint.press);
      picture.inSight = [picture.next];
    }
    return picture;
  }

  /** @returns {Status} */
  refresh() {
    const { step, presses, game } = this.replay;
    const wrong = game.wrong().length;
    enable("undo", step > 0);
    enable("restart", step > 0);
    enable("redo", step < presses.length);
    enable("hint", wrong > 0 && !this.asking);
    for (const id of ["hint", "hintKey"]) element(id).hidden = !this.canHint();
    element("unshelve").hidden = this.shelved.length === 0;
    setText("unshelve", `Back to my ${counted(this.shelved[0]?.length, "move")}`);
    setPressed("look", this.looking);
    if (this.notice) return this.notice;
    if (step === 0 && wrong === 0) return { text: "The board starts solved." };
    if (step === 0) return { text: `Start: ${wrong} wrong. Press a ${game.frame.hasButtons ? "button" : "bulb"}.` };
    const cost = game.costOf(this.replay.made());
    const price = game.puzzle.costs ? ` at a cost of ${cost}` : "";
    const move = `Move ${step}${price}: pressed ${game.frame.nameOf(presses[step - 1])}; ${wrong} wrong.`;
    if (wrong > 0) return this.isClosest() ? { text: `${move} ${this.closeness()}`, tone: "good" } : { text: move };
    const cheer = counted(step, "move") + price + this.compare(cost);
    return { text: `Solved in ${cheer}.`, tone: "good", cheer };
  }

  /** @param {number} cost */
  compare(cost) {
    const answer = this.page.answer ?? (this.advice?.after.length === 0 ? this.advice.answer : undefined);
    if (answer?.kind !== "solution") return "";
    const priced = this.page.puzzle.costs !== undefined;
    const best = answer.better ?? answer.cost;
    if (cost > best) return `; it can be done ${priced ? "for" : "in"} ${best}`;
    return cost === answer.lowerBound || answer.proven ? `, the ${priced ? "least" : "fewest"} possible` : "";
  }
}
