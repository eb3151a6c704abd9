// What is drawn over the tiles. Each mark has a shape or a place of its own, so none depends on its colour alone.

import { amountsOf } from "./about.js";
import { INK, Painter, shadeOf, SMALLEST_DIGIT } from "./bulbs.js";
import { clamp } from "./dom.js";
import { ANY } from "./frame.js";
import { NumberedFrame } from "./numbered.js";

/** A mark on a single bulb is never smaller than this, in CSS pixels, so that it can be found on a large board. */
const SMALLEST_MARK = 14;

/** More wrong bulbs than this keep to the size of their cells, or their marks would hide the board. */
const MOST_ENLARGED = 200;

/** Text that is less high than this, in CSS pixels, cannot be read. */
const SMALLEST_TEXT = 6.5;

/** The width of a digit in a wide font, as a share of its height. */
const DIGIT_WIDTH = 0.7;

/** Where a badge goes if the middle of the tile holds a digit or a number. */
const CORNER = { right: 0.28, down: -0.28, radius: 0.18 };

export class Marker extends Painter {
  /** @param {number} [cursor] */
  paintMarks(cursor) {
    const { size, picture: { reach = [], last, next, chosen, staysWrong = [] } } = this;
    const line = clamp(size / 18, 1.5, 4);
    const asked = chosen !== undefined; // the reach is then what the user wants to see, and no mere trace of a move
    if (this.tiled) this.outline(reach, asked ? INK.cursor : INK.reach, asked ? line : line / 2, size * 0.94);
    this.paintWitness(line);
    const side = Math.max(size * 0.95, SMALLEST_MARK);
    if (last !== undefined) this.outline([last], INK.light, line, side);
    if (chosen !== undefined) this.outline([chosen], INK.light, line, side);
    this.paintTerms(new Set(this.paintGoal()));
    if (next !== undefined && side > size) this.outline([next], INK.light, line * 4, side); // or it is lost among the bulbs
    if (next !== undefined) this.outline([next], INK.next, line * 1.5, side);
    this.paintPresses();
    this.paintWrong(staysWrong);
    if (cursor === undefined) return;
    this.pen.setLineDash([2 * line, line]);
    this.outline([cursor], INK.cursor, line * 1.25, side);
  }

  /**
   * @param {number[]} cells
   * @param {string} colour
   * @param {number} width
   * @param {number} side
   */
  outline(cells, colour, width, side) {
    this.pen.strokeStyle = colour;
    this.pen.lineWidth = width;
    this.trace(cells, side);
    this.pen.stroke();
  }

  /**
   * Draws a disc on a cell, with a label if there is room.
   * @param {number} cell
   * @param {{right?: number, down?: number, radius: number, stretch?: number, fill: string, ink: string, label: string}} badge
   *   Lengths are shares of the cell's size. To hold a long label, the disc may stretch so far to the left.
   */
  badge(cell, { right = 0, down = 0, radius, stretch = 0, fill, ink, label }) {
    const { pen, size } = this;
    const [x, y] = this.centreOf(cell);
    const height = size * Math.min(1.25 * radius, (2.1 * radius + stretch / DIGIT_WIDTH) / label.length);
    const legible = height >= SMALLEST_TEXT;
    const half = size * (legible ? radius : Math.min(radius, 0.18));
    const longer = legible ? clamp((height * label.length - 2.1 * half) * DIGIT_WIDTH, 0, stretch * size) : 0;
    const centre = [x + right * size - longer / 2, y + down * size];
    pen.beginPath();
    pen.roundRect(centre[0] - half - longer / 2, centre[1] - half, 2 * half + longer, 2 * half, half);
    pen.fillStyle = fill;
    pen.strokeStyle = ink === INK.light ? INK.light : INK.dark;
    pen.lineWidth = clamp(size / 50, 0.6, 1.5);
    pen.fill();
    pen.stroke();
    if (legible && label) this.write(label, centre, height, ink);
    else if (stretch > 0) this.write("…", [centre[0], centre[1] - 0.3 * half], 1.25 * half, ink);
  }

  middleIsFree() {
    return this.picture.states === 2 && !(this.picture.frame instanceof NumberedFrame);
  }

  /** @param {number} line */
  paintWitness(line) {
    const { witness, states } = this.picture;
    if (!witness) return;
    const bulbs = this.visible.filter(cell => witness[cell] > 0);
    this.outline(bulbs, INK.witness, line, this.size * 0.9);
    const place = this.middleIsFree() ? { radius: 0.12 } : CORNER;
    for (const cell of bulbs) {
      this.badge(cell, { ...place, fill: INK.witness, ink: INK.dark, label: states === 2 ? "" : `×${witness[cell]}` });
    }
  }

  /** Returns the cells that it has marked. */
  paintGoal() {
    const { goal, states } = this.picture;
    if (!goal || this.size < SMALLEST_DIGIT) return [];
    const first = goal.find(state => state < ANY);
    const varied = goal.some(state => state < ANY && state !== first);
    const place = { right: -0.26, down: 0.26 };
    const marked = this.visible.filter(cell => varied || goal[cell] === ANY);
    for (const cell of marked) {
      if (goal[cell] === ANY) {
        this.badge(cell, { ...place, radius: 0.17, label: "?", fill: INK.dark, ink: INK.light });
        continue;
      }
      const look = states === 2 ? { radius: 0.11, label: "" } : { radius: 0.15, label: String(goal[cell]) };
      this.badge(cell, { ...place, ...look, fill: `rgb(${shadeOf(goal[cell], states)})`, ink: this.inkOn(goal[cell]) });
    }
    return marked;
  }

  /**
   * Marks what a press costs or that it is ruled out, and where the one that is pointed at adds more than 1.
   * @param {Set<number>} crowded The cells whose other lower corner is taken.
   */
  paintTerms(crowded) {
    const { frame, barred, costs, reach = [] } = this.picture;
    if (this.size < SMALLEST_DIGIT) return;
    const corner = { right: 0.26, down: 0.26, radius: 0.19, ink: INK.light };
    for (const cell of [...this.visible, ...this.buttons]) {
      const cost = costs?.[frame.pressAt(cell) ?? -1] ?? 1;
      const stretch = crowded.has(cell) ? 0.16 : 0.52;
      if (barred?.has(cell)) this.badge(cell, { ...corner, fill: INK.barred, label: "×" });
      else if (cost !== 1) this.badge(cell, { ...corner, stretch, fill: INK.dark, label: String(cost) });
    }
    for (const [cell, amount] of amountsOf(reach)) {
      if (amount > 1) this.badge(cell, { ...CORNER, fill: INK.dark, ink: INK.light, label: `+${amount}` });
    }
  }

  /** A press bears its step if there is room in the middle. With more than two states a corner says how often. */
  paintPresses() {
    const { toPress, next, states } = this.picture;
    const place = this.middleIsFree() ? { radius: this.size < 40 ? 0.32 : 0.25 } : CORNER;
    const labelled = toPress && (states > 2 || this.middleIsFree());
    for (const cell of [...this.visible, ...this.buttons].filter(cell => toPress?.[cell] || cell === next)) {
      const colours = cell === next ? { fill: INK.next, ink: INK.light } : { fill: INK.light, ink: INK.dark };
      const label = labelled ? `${states === 2 ? "" : "+"}${toPress[cell]}` : "";
      this.badge(cell, { ...place, ...colours, label });
    }
  }

  /** @param {number[]} cells */
  paintWrong(cells) {
    const { pen } = this;
    const side = Math.max(this.size * 0.92, cells.length > MOST_ENLARGED ? 2 : SMALLEST_MARK);
    const arm = side * 0.2;
    const line = clamp(side / 12, 1, 6);
    this.outline(cells, INK.wrong, line * 0.8, side);
    pen.beginPath();
    for (const cell of cells.filter(cell => !this.picture.toPress?.[cell])) {
      const [x, y] = this.centreOf(cell);
      for (const slope of [1, -1]) {
        pen.moveTo(x - arm, y - slope * arm);
        pen.lineTo(x + arm, y + slope * arm);
      }
    }
    pen.save();
    pen.lineCap = "round";
    pen.strokeStyle = INK.dark;
    pen.lineWidth = line * 1.6;
    pen.stroke();
    pen.strokeStyle = INK.wrong;
    pen.lineWidth = line;
    pen.stroke();
    pen.restore();
  }
}
