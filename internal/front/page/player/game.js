// The rules. A press adds 1, modulo the number of states, to each bulb that it reaches.
//
// A press of a row and a column is only counted, for the row and for the column, and a bulb's state is worked out
// from those counts when it is needed. So a jump over many steps costs their number, not the bulbs that they reach.

import { clamp, counted } from "./dom.js";
import { ANY, HOLE } from "./frame.js";
import { frameOf, NumberedFrame } from "./numbered.js";
/** @import { Offset, Picture, Point, Puzzle, Rule } from "./types.js" */

/** @type {Offset[]} */
const SIDES = [[1, 0], [-1, 0], [0, 1], [0, -1]];

/** The room round a pattern on the infinite grid. The frame grows when a press comes to its edge. */
const INFINITE_MARGIN = 3;

export class Game {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.frame = frameOf(puzzle);
    this.base = this.frame.parse(puzzle.start);
    this.goal = puzzle.goal ? this.frame.parse(puzzle.goal) : undefined;
    this.barred = new Set(puzzle.barred?.map(press => this.frame.cellOfPress(press)));
    this.rowPresses = new Uint8Array(this.frame.height);
    this.columnPresses = new Uint8Array(this.frame.width);
    this.infinite = puzzle.rule.kind === "infinite";
    /** Presses may be made in any order. */
    this.free = puzzle.press === "any" && !this.infinite;
    this.makeRoom([[1, 1], [puzzle.width, puzzle.height]], INFINITE_MARGIN);
    for (const point of puzzle.outside ?? []) this.press(point, 1);
  }

  /**
   * Grows the frame of the infinite grid to hold some points.
   * @param {Point[]} points
   */
  makeRoom(points, margin = 1) {
    if (!this.infinite) return;
    const old = this.frame;
    const frame = points.reduce((grown, point) => grown.including(point, margin), old);
    if (frame === old) return;
    const base = new Uint8Array(frame.width * frame.height);
    this.base.forEach((state, cell) => { base[frame.cellAt(old.pointOf(cell))] = state; });
    this.frame = frame;
    this.base = base;
    this.goal = new Uint8Array(base.length);
    this.rowPresses = new Uint8Array(frame.height);
    this.columnPresses = new Uint8Array(frame.width);
  }

  /** @param {number} cell */
  stateOf(cell) {
    if (this.base[cell] === HOLE) return HOLE;
    const lines = this.rowPresses[this.frame.rowOf(cell)] + this.columnPresses[this.frame.columnOf(cell)];
    return (this.base[cell] + lines) % this.puzzle.states;
  }

  cells() {
    return this.base.map((_, cell) => this.stateOf(cell));
  }

  /**
   * Returns the bulbs that a press changes.
   * @param {number} cell
   */
  reach(cell) {
    const { frame, puzzle: { rule } } = this;
    if (rule.kind === "wiring") return frame.wiredTo(rule.toggles, cell);
    let cells = [cell];
    if (rule.kind === "stencil") cells = frame.around(cell, rule.offsets ?? [], rule.wrap);
    if (rule.kind === "rowColumn") {
      const row = Array.from({ length: frame.width }, (_, x) => cell - frame.columnOf(cell) + x);
      const column = Array.from({ length: frame.height }, (_, y) => y * frame.width + frame.columnOf(cell));
      cells = row.concat(column.filter(other => other !== cell));
    }
    return this.base[cell] === HOLE ? [] : cells.filter(other => this.base[other] !== HOLE);
  }

  /**
   * Makes a press, legal or not, or takes one back.
   * @param {Point} point
   * @param {1 | -1} times
   */
  press(point, times) {
    this.makeRoom([point]);
    const { states } = this.puzzle;
    const cell = this.frame.cellAt(point);
    /** @type {(counts: Uint8Array, at: number, amount: number) => void} */
    const add = (counts, at, amount) => { counts[at] = (counts[at] + states + amount) % states; };
    if (this.puzzle.rule.kind !== "rowColumn") {
      for (const bulb of this.reach(cell)) add(this.base, bulb, times);
      return;
    }
    add(this.rowPresses, this.frame.rowOf(cell), times);
    add(this.columnPresses, this.frame.columnOf(cell), times);
    add(this.base, cell, -times); // the row and the column have both counted this bulb
  }

  /**
   * Returns what follows the name of a press that is illegal, or "" for a legal one.
   * @param {number} cell
   */
  whyIllegal(cell) {
    const { frame, puzzle: { press } } = this;
    if (this.barred.has(cell)) return "is ruled out";
    const forbidden = { any: undefined, off: 1, on: 0 }[press];
    if (frame instanceof NumberedFrame && frame.hasButtons) {
      if (!frame.isButton(cell)) return "cannot be pressed; press a round button";
      if (press === "any" || this.stateOf(frame.ownBulb(cell)) !== forbidden) return "";
      return `may be pressed only while ${frame.nameOfCell(frame.ownBulb(cell))} is ${press}`;
    }
    const state = this.stateOf(cell);
    if (state === HOLE) return "has no bulb";
    if (state === forbidden) return `is ${state ? "on" : "off"}, and only bulbs that are ${press} may be pressed`;
    if (!this.infinite) return "";
    const wrong = frame.around(cell, SIDES).filter(other => this.base[other] === 1).length;
    if (wrong % 2 === 0) return "";
    return `has ${counted(wrong, "wrong neighbour")}, and a light may be switched only with an even number`;
  }

  /** Returns the bulbs that differ from the goal or, if they need only be alike, from the commonest state. */
  wrong() {
    const cells = this.cells();
    const tally = new Int32Array(HOLE + 1);
    for (const state of cells) tally[state]++;
    const commonest = tally.indexOf(Math.max(...tally.subarray(0, this.puzzle.states)));
    const wrong = [];
    for (let cell = 0; cell < cells.length; cell++) {
      const wanted = this.goal?.[cell] ?? commonest;
      if (cells[cell] !== HOLE && wanted !== ANY && cells[cell] !== wanted) wrong.push(cell);
    }
    return wrong;
  }

  /** @returns {Picture} */
  picture() {
    const first = this.goal?.find(state => state !== HOLE);
    const goal = this.goal?.some(state => state === ANY || state !== HOLE && state !== first) ? this.goal : undefined;
    const { frame, puzzle: { states, costs, rule } } = this;
    const barred = this.barred.size > 0 ? this.barred : undefined;
    return { frame, states, cells: this.cells(), goal, wiring: togglesOf(rule), barred, costs };
  }

  /** @param {Point[]} presses */
  costOf(presses) {
    const { frame, puzzle: { costs } } = this;
    return presses.reduce((sum, point) => sum + (costs?.[frame.pressAt(frame.cellAt(point)) ?? 0] ?? 1), 0);
  }
}

/** @param {Rule} rule */
export const togglesOf = rule => rule.kind === "wiring" ? rule.toggles : undefined;

/** A game some way along a list of presses. */
export class Replay {
  /**
   * @param {Puzzle} puzzle
   * @param {Point[]} presses
   */
  constructor(puzzle, presses) {
    this.game = new Game(puzzle);
    this.presses = presses;
    this.step = 0;
    this.game.makeRoom(presses);
  }

  /** @param {number} step */
  goTo(step) {
    const target = clamp(step, 0, this.presses.length);
    while (this.step > target) this.game.press(this.presses[--this.step], -1);
    while (this.step < target) this.game.press(this.presses[this.step++], 1);
  }

  /**
   * Makes a press in place of those that were to come.
   * @param {Point} point
   */
  branch(point) {
    this.presses.length = this.step;
    this.presses.push(point);
    this.goTo(this.step + 1);
  }

  made() {
    return this.presses.slice(0, this.step);
  }

  /** @returns {Picture} */
  picture() {
    const picture = this.game.picture();
    if (this.step === 0) return picture;
    const last = this.game.frame.cellAt(this.presses[this.step - 1]);
    return { ...picture, last, inSight: [last], origin: last, reach: this.game.reach(last) };
  }
}
