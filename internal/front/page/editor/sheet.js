// What fits of a draft, under its present game, press rule and size. The rest is named, and comes back once it fits again.

import { ANY, HOLE } from "../player/frame.js";
import { frameOf, NumberedFrame } from "../player/numbered.js";
import { CUSTOM, placeOfBulb, placeOfPress } from "./draft.js";
/** @import { Picture, Shape } from "../player/types.js" */
/** @import { GameChoice, Question } from "./client.js" */
/** @import { Draft, Layer, Place } from "./draft.js" */
/** @import { Brush } from "./edit.js" */

/** @param {number[]} values */
const sumOf = values => values.reduce((sum, value) => sum + value, 0);

/** @type {(values: number[], usual: number) => number} */
const countUnusual = (values, usual) => values.filter(value => (value ?? usual) !== usual).length;

export class Sheet {
  /** @type {Set<string>} */
  setAside = new Set();

  /**
   * @param {Draft} draft
   * @param {GameChoice} choice
   */
  constructor(draft, choice) {
    const { takes } = choice;
    const { game, width, height, buttons, text } = draft;
    this.draft = draft;
    this.choice = choice;
    this.press = this.keep("the press rule", draft.press, takes.press || choice.sample, choice.press) || choice.press;
    /** Any press may be made at any time, which most options need. */
    this.free = this.press === "any";
    this.states = this.keep(`${draft.states} states`, draft.states, takes.states && this.free, 2);
    const implied = this.free ? choice.goal : this.press === "off" ? "on" : "off";
    this.goal = this.keep("the goal", draft.goal, takes.goal && this.free, implied) || implied;
    this.wrap = this.keep("wrapping", draft.wrap, takes.wrap, false);
    this.pattern = this.keep("the pattern", draft.pattern, takes.pattern, "");
    this.inside = this.keep("patterns that must fit", draft.inside, takes.inside && this.free, false);
    this.wires = buttons ? this.fitWires(buttons) : text?.graph && draft.wires;
    // A text with names gives the lights their order by its wires, so the names fit no other wiring.
    const sameWires = !buttons || JSON.stringify(this.wires) === JSON.stringify(text?.wires);
    const textFits = game === "graph" || (game === "flip" || buttons) && text?.width === width && text.height === height && sameWires;
    this.text = this.keep(buttons ? "the names" : "the wiring of Flip", text, textFits, null);

    /** @type {Shape} */
    this.shape = { width, height, buttons, graph: text?.graph, names: this.text?.names, lines: game === "lines", fromTop: draft.coords === "rc" };
    this.frame = frameOf(this.shape);
    const bulbs = Array.from({ length: width * height }, (_, bulb) => placeOfBulb(this.shape, bulb));
    const length = buttons || (this.shape.lines ? width + height : bulbs.length);
    const presses = Array.from({ length }, (_, press) => placeOfPress(this.shape, press));
    this.start = this.valuesOf("some bulbs", draft.start, bulbs, true).map(state => this.fit(state));
    this.target = this.goal === CUSTOM ?
      this.valuesOf("part of the goal", draft.target, bulbs, true).map(state => this.fit(state)) : undefined;
    this.any = this.valuesOf("bulbs that don't matter", draft.free, bulbs, this.offers("free"));
    this.locked = this.valuesOf("locks", draft.locked, presses, this.offers("locked"));
    this.costs = this.valuesOf("costs", draft.costs, presses, this.offers("costs"), 1);
  }

  /**
   * Reports whether a layer can be drawn on.
   * @param {Brush} brush
   */
  offers(brush) {
    const { takes } = this.choice;
    return Boolean({
      bulbs: true, holes: takes.holes, wires: this.draft.buttons, target: this.goal === CUSTOM,
      free: takes.goal && this.free && this.goal !== "same", locked: takes.locked && this.free, costs: takes.costs && this.free,
    }[brush]);
  }

  /**
   * @template T
   * @param {string} name
   * @param {T} wish
   * @param {unknown} fits
   * @param {T} otherwise
   */
  keep(name, wish, fits, otherwise) {
    if (!fits && wish && wish !== otherwise) this.setAside.add(name);
    return fits ? wish : otherwise;
  }

  /**
   * @param {string} name
   * @param {Layer} layer
   * @param {Place[]} places
   * @param {boolean} fits
   */
  valuesOf(name, layer, places, fits, usual = 0) {
    const values = places.map(([row, column]) => (fits ? layer[row]?.[column] : usual) ?? usual);
    if (countUnusual(values, usual) < sumOf(Object.values(layer).map(row => countUnusual(row, usual)))) this.setAside.add(name);
    return values;
  }

  /** @param {number} state */
  fit(state) {
    if (state === HOLE) return this.keep("holes", state, this.choice.takes.holes, 0);
    return this.keep("higher states", state, state < this.states, this.states - 1);
  }

  /** @param {number} buttons */
  fitWires(buttons) {
    const { wires, width } = this.draft;
    const most = this.mostAmount();
    const fitting = Array.from({ length: buttons },
      (_, button) => (wires[button] ?? []).filter((bulb, i, list) => bulb < width && list[i - most] !== bulb));
    if (fitting.flat().length < wires.flatMap(list => list ?? []).length) this.setAside.add("some wires");
    return fitting;
  }

  /** A line of buttons has no way to say that one turns a bulb further. */
  mostAmount() {
    return this.draft.game === "matrix" ? this.states - 1 : 1;
  }

  /** Returns the goal bulb by bulb, unless its name says it all. */
  drawnGoal() {
    if (!this.target && !this.any.includes(1)) return undefined;
    return this.any.map((any, bulb) => {
      const [row, column] = placeOfBulb(this.shape, bulb);
      const lit = this.goal === "checkerboard" ? (column + this.shape.height - row) % 2 : Number(this.goal === "on");
      return any ? ANY : this.target?.[bulb] ?? lit * (this.states - 1);
    });
  }

  /** @returns {Question} */
  question() {
    const { draft: { game, coords, width, height, buttons }, frame, states, press, wrap, pattern, inside } = this;
    const goal = this.drawnGoal();
    /** @param {number[]} values */
    const rowsOf = values => {
      const signs = values.map(state => ({ [HOLE]: "_", [ANY]: "?" })[state] ?? state).join("");
      return Array.from({ length: height }, (_, row) => signs.slice(row * width, (row + 1) * width)).join("/");
    };
    const locked = this.locked.flatMap((locked, press) => locked ? [frame.pointOf(frame.cellOfPress(press))] : []);
    return {
      game, coords, states, press, wrap, pattern, inside, goal: goal ? rowsOf(goal) : this.goal,
      start: rowsOf(this.start), size: this.choice.sample ? undefined : `${width}x${height}`,
      board: this.text?.board, wires: buttons && !this.text ? this.wires : undefined, costs: this.prices(),
      locked: locked.length === 0 ? undefined : locked.map(point => frame instanceof NumberedFrame ? point[0] : point),
    };
  }

  /** Returns the costs, unless they only count the presses. */
  prices() {
    return countUnusual(this.costs, 1) > 0 ? this.costs : undefined;
  }

  /**
   * @param {boolean} ofGoal The bulbs show the goal, and not the start.
   * @returns {Picture}
   */
  picture(ofGoal) {
    const { frame, states, start, wires: wiring } = this;
    const drawn = this.drawnGoal()?.map((state, bulb) => start[bulb] === HOLE ? HOLE : state);
    const goal = drawn && frame.spread(drawn);
    const locks = this.locked.flatMap((locked, press) => locked ? [frame.cellOfPress(press)] : []);
    const picture = { frame, states, wiring, costs: this.prices(), barred: locks.length > 0 ? new Set(locks) : undefined };
    return ofGoal && goal ? { ...picture, cells: goal } : { ...picture, cells: frame.spread(start), goal };
  }

  /**
   * Names what sets the puzzle apart from a blank one of its game, beyond some fields of a question.
   * @param {string[]} fields
   */
  beyond(fields) {
    const { choice } = this;
    return Object.entries({
      start: countUnusual(this.start, 0) && "the lit bulbs",
      press: this.press !== choice.press && "the press rule",
      goal: (this.drawnGoal() || this.free && this.goal !== choice.goal) && "the goal",
      wrap: this.wrap && "wrapping",
      pattern: this.pattern && "the pattern",
      inside: this.inside && "patterns that must fit",
      locked: this.locked.includes(1) && "the locks",
      costs: this.prices() && "the costs",
    }).flatMap(([field, name]) => name && !fields.includes(field) ? [name] : []);
  }
}
