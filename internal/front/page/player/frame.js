// The rectangle of the plane that is shown. Its cells are numbered in reading order.

/** @import { Offset, Point, Toggles } from "./types.js" */

/** The values of a cell that are no state: it has no bulb or, in a goal, one that may end in any state. */
export const HOLE = 255, ANY = 254;

/** @param {string} rows Digits, with _ for a hole, ? for any state, and any / between rows. */
export const statesOf = rows => Array.from(rows.replaceAll("/", ""), sign => ({ _: HOLE, "?": ANY })[sign] ?? Number(sign));

export class Frame {
  /**
   * It starts as the board itself.
   * @param {{width: number, height: number, fromTop: boolean}} board
   */
  constructor({ width, height, fromTop }) {
    this.width = width;
    this.height = height;
    this.left = 1;
    this.top = height;
    this.fromTop = fromTop;
    this.boardHeight = height;
    this.hasButtons = false;
    this.drawsWires = false;
  }

  /** @param {string} rows */
  parse(rows) {
    return this.spread(statesOf(rows));
  }

  /**
   * Lays a value for each bulb out on the cells.
   * @param {number[]} values
   */
  spread(values) {
    return Uint8Array.from(values);
  }

  /**
   * Returns the index in the puzzle of a cell's bulb, if it has one.
   * @param {number} cell
   * @returns {number | undefined}
   */
  bulbAt(cell) {
    return cell;
  }

  /**
   * @param {number} cell
   * @returns {number | undefined}
   */
  pressAt(cell) {
    return cell;
  }

  /** @param {number} press Its index in the puzzle. */
  cellOfPress(press) {
    return press;
  }

  /**
   * Returns a frame that also holds a point with a margin round it: this one, if it does already.
   * @param {Point} point
   * @param {number} margin
   * @returns {Frame}
   */
  including([x, y], margin) {
    const left = Math.min(this.left, x - margin);
    const top = Math.max(this.top, y + margin);
    const width = Math.max(this.left + this.width - 1, x + margin) - left + 1;
    const height = top - Math.min(this.top - this.height + 1, y - margin) + 1;
    if (width === this.width && height === this.height) return this;
    return Object.assign(new Frame(this), this, { left, top, width, height });
  }

  /** @param {Point} point */
  cellAt([x, y]) {
    return (this.top - y) * this.width + x - this.left;
  }

  /** @param {number} cell */
  columnOf(cell) {
    return cell % this.width;
  }

  /** @param {number} cell */
  rowOf(cell) {
    return Math.floor(cell / this.width);
  }

  /**
   * @param {number} cell
   * @returns {Point}
   */
  pointOf(cell) {
    return [this.left + this.columnOf(cell), this.top - this.rowOf(cell)];
  }

  /**
   * Returns the cells at some offsets from one, as far as they are in the frame.
   * @param {number} cell
   * @param {Offset[]} offsets
   */
  around(cell, offsets, wrap = false) {
    const cells = [];
    for (const [right, down] of offsets) {
      let column = this.columnOf(cell) + right;
      let row = this.rowOf(cell) + down;
      if (wrap) {
        column = (column + this.width) % this.width;
        row = (row + this.height) % this.height;
      }
      if (column >= 0 && column < this.width && row >= 0 && row < this.height) cells.push(row * this.width + column);
    }
    return cells;
  }

  /**
   * Returns where an arrow key leads.
   * @param {number} from
   * @param {Offset} offset
   */
  step(from, offset) {
    return this.around(from, [offset]).at(0) ?? from;
  }

  /** Goes round the bulbs in the order in which they are typed, and starts with the first. */
  bulbAfter(cell = -1) {
    return (cell + 1) % (this.width * this.height);
  }

  /**
   * Reports whether a cell can be pointed at.
   * @param {number} cell
   */
  holds(cell) {
    return cell < this.width * this.height;
  }

  /** @param {number} _cell */
  isButton(_cell) {
    return false;
  }

  /**
   * @param {Toggles} toggles
   * @param {number} cell
   */
  wiredTo(toggles, cell) {
    return toggles[cell] ?? [];
  }

  /** @param {number} y */
  rowNumber(y) {
    return this.fromTop ? this.boardHeight + 1 - y : y;
  }

  /** @param {Point} point */
  nameOf([x, y]) {
    return this.fromTop ? `(${this.rowNumber(y)},${x})` : `(${x},${y})`;
  }

  /** @param {number} cell */
  nameOfCell(cell) {
    return this.nameOf(this.pointOf(cell));
  }
}
