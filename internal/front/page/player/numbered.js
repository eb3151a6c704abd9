// The frame of a game whose presses go by number: the point of a press is [number, 1]. Its bulbs and presses are given
// cells, so that it can be drawn, zoomed and played like any other. A press on a cell that has no bulb is a button.

import { Frame, HOLE } from "./frame.js";
/** @import { Graph, Names, Offset, Point, Shape, Toggles } from "./types.js" */

/**
 * @typedef {object} Spot
 * @property {number} cell
 * @property {number} number
 * @property {string} label What is written on it.
 * @property {string} name
 */

/** @typedef {{width: number, height: number, wires: boolean, bulbs: Spot[], presses: Spot[]}} Spots In the puzzle's order. */

/** The most bulbs or buttons that stand in two facing rows, with all their wires drawn between them. */
const MOST_IN_ROW = 10;

/** @param {Shape} shape */
export function frameOf(shape) {
  if (shape.graph) return new NumberedFrame(spotsOfGraph(shape.graph, shape.names));
  if (shape.buttons) return new NumberedFrame(spotsOfButtons(shape.width, shape.buttons, shape.names));
  return shape.lines ? new NumberedFrame(spotsOfLines(new Frame(shape))) : new Frame(shape);
}

/** @type {(noun: string, number: number, cell: number, names?: string[]) => Spot} */
const numberedSpot = (noun, number, cell, names) => {
  const label = names?.[number - 1] ?? String(number);
  return { cell, number, label, name: `${noun} ${label}` };
};

/**
 * @param {Graph} graph
 * @param {Names} [names]
 */
function spotsOfGraph({ width, height, wires, vertices }, names) {
  const bulbs = vertices.map(({ number, cell }) => numberedSpot("bulb", number, cell, names?.bulbs));
  return { width, height, wires, bulbs, presses: bulbs };
}

/**
 * Puts the bulbs in rows above the buttons. A single row is centred.
 * @param {number} bulbCount
 * @param {number} buttonCount
 * @param {Names} [names]
 */
function spotsOfButtons(bulbCount, buttonCount, names) {
  const wires = Math.max(bulbCount, buttonCount) <= MOST_IN_ROW;
  const width = wires ? Math.max(bulbCount, buttonCount) : Math.ceil(Math.sqrt(bulbCount + buttonCount));
  /** @type {(noun: string, count: number, row: number, labels?: string[]) => Spot[]} */
  const block = (noun, count, row, labels) => Array.from({ length: count },
    (_, i) => numberedSpot(noun, i + 1, row * width + (Math.max(width - count, 0) >> 1) + i, labels));
  const buttonRow = Math.ceil(bulbCount / width) + (wires ? 2 : 1);
  const height = buttonRow + Math.ceil(buttonCount / width);
  const presses = block("button", buttonCount, buttonRow, names?.presses);
  return { width, height, wires, bulbs: block("bulb", bulbCount, 0, names?.bulbs), presses };
}

/**
 * Puts a button to the left of each row, and below each column.
 * @param {Frame} grid
 */
function spotsOfLines(grid) {
  const width = grid.width + 1;
  const bulbs = Array.from({ length: grid.width * grid.height },
    (_, i) => ({ cell: i + grid.rowOf(i) + 1, number: 0, label: "", name: grid.nameOfCell(i) }));
  const presses = Array.from({ length: grid.height + grid.width }, (_, i) => {
    const column = i + 1 - grid.height;
    const label = column > 0 ? `c${column}` : `r${grid.rowNumber(grid.height - i)}`;
    return { cell: column > 0 ? grid.height * width + column : i * width, number: i + 1, label, name: `button ${label}` };
  });
  return { width, height: grid.height + 1, wires: false, bulbs, presses };
}

export class NumberedFrame extends Frame {
  /** @param {Spots} spots */
  constructor({ width, height, wires, bulbs, presses }) {
    super({ width, height, fromTop: false });
    this.bulbs = bulbs;
    this.presses = presses;
    this.spots = new Map([...bulbs, ...presses].map(spot => [spot.cell, spot]));
    this.bulbIndices = new Map(bulbs.map(({ cell }, index) => [cell, index]));
    this.pressIndices = new Map(presses.map(({ cell }, index) => [cell, index]));
    this.pressCells = new Map(presses.map(({ cell, number }) => [number, cell]));
    this.hasButtons = bulbs !== presses;
    this.drawsWires = wires;
  }

  /** @param {number[]} values */
  spread(values) {
    const cells = new Uint8Array(this.width * this.height).fill(HOLE);
    this.bulbs.forEach(({ cell }, index) => { cells[cell] = values[index]; });
    return cells;
  }

  /** @param {number} cell */
  bulbAt(cell) {
    return this.bulbIndices.get(cell);
  }

  /** @param {number} cell */
  pressAt(cell) {
    return this.pressIndices.get(cell);
  }

  /** @param {number} press */
  cellOfPress(press) {
    return this.presses[press].cell;
  }

  /** @param {Point} point */
  cellAt([number]) {
    return this.pressCells.get(number) ?? 0;
  }

  /**
   * @param {number} cell
   * @returns {Point}
   */
  pointOf(cell) {
    return [this.spots.get(cell)?.number ?? 0, 1];
  }

  /** @param {Point} point */
  nameOf(point) {
    return this.spots.get(this.cellAt(point))?.label ?? "";
  }

  /** @param {number} cell */
  nameOfCell(cell) {
    return this.spots.get(cell)?.name ?? "";
  }

  /** @param {number} cell */
  holds(cell) {
    return this.spots.has(cell);
  }

  /** @param {number} cell */
  isButton(cell) {
    return this.hasButtons && this.pressIndices.has(cell);
  }

  /**
   * @param {Toggles} toggles
   * @param {number} cell
   */
  wiredTo(toggles, cell) {
    return (toggles[this.pressAt(cell) ?? -1] ?? []).map(bulb => this.bulbs[bulb].cell);
  }

  /**
   * Returns the bulb whose state says whether a button may be pressed, if that is restricted.
   * @param {number} button
   */
  ownBulb(button) {
    return this.bulbs[this.pressAt(button) ?? 0].cell;
  }

  bulbAfter(cell = -1) {
    return this.bulbs[((this.bulbAt(cell) ?? -1) + 1) % this.bulbs.length].cell;
  }

  /**
   * Sideways the cursor goes in reading order, so that it can reach everything. Up or down it goes to the nearest.
   * @param {number} from
   * @param {Offset} offset
   */
  step(from, [right, down]) {
    /** @param {number} cell */
    const distance = cell => {
      const rows = this.rowOf(cell) - this.rowOf(from);
      const ahead = right * (cell - from) + down * rows;
      return ahead > 0 ? ahead + Math.abs(down * (this.columnOf(cell) - this.columnOf(from))) : Infinity;
    };
    return [...this.spots.keys()].reduce((best, cell) => distance(cell) < distance(best) ? cell : best, from);
  }
}
