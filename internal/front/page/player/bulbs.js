// Draws a picture on a canvas. The tiles lie on a dark plate in both themes, so each mark needs only one colour.
// style.css has the same colours for the key.

import { clamp } from "./dom.js";
import { ANY, HOLE } from "./frame.js";
import { NumberedFrame } from "./numbered.js";
/** @import { Picture } from "./types.js" */

export const INK = {
  plate: "#131927", dark: "#131927", light: "#ffffff", glow: "#ffc93c80", reach: "#ffffff73",
  next: "#2f7dff", wrong: "#ff4d5e", witness: "#ff6ee0", cursor: "#8fd0ff", focus: "#5f8fe0",
  wire: "#5d6c8f", button: "#8f9fc4", barred: "#b3192b",
};

/** From the lowest state to the highest. Each is lighter than the one before. */
const SHADES = [[51, 64, 92], [62, 96, 186], [36, 164, 162], [146, 208, 98], [255, 212, 94]];

/** Below these sizes of a cell, in CSS pixels, it is a plain square, and it bears no number. */
export const SMALLEST_TILE = 7, SMALLEST_DIGIT = 11, SMALLEST_LABEL = 20;

/**
 * Where a frame lies on the canvas, in CSS pixels.
 * @typedef {object} Layout
 * @property {number} size Of a cell.
 * @property {number} x
 * @property {number} y
 * @property {DOMRect} window The part of the canvas in which cells can be seen.
 */

/**
 * @param {number} state
 * @param {number} states
 */
export function shadeOf(state, states) {
  const place = state / (states - 1) * (SHADES.length - 1);
  const below = SHADES[Math.floor(place)];
  const above = SHADES[Math.ceil(place)];
  return below.map((channel, i) => Math.round(channel + (above[i] - channel) * (place % 1)));
}

/**
 * Gives a canvas the pixels of the screen, and returns a pen that draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshPen(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.textAlign = "center";
  return pen;
}

export class Painter {
  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Picture} picture
   * @param {Layout} layout
   */
  constructor(pen, picture, layout) {
    this.pen = pen;
    this.picture = picture;
    this.layout = layout;
    this.size = layout.size;
    this.tiled = layout.size >= SMALLEST_TILE;
    const inWindow = this.tiled ? this.cellsInWindow() : [];
    /** The cells that get a tile. */
    this.visible = inWindow.filter(cell => picture.cells[cell] !== HOLE);
    this.buttons = inWindow.filter(cell => picture.frame.isButton(cell));
  }

  cellsInWindow() {
    const { layout: { size, x, y, window }, picture: { frame } } = this;
    const visible = [];
    const firstColumn = Math.max(Math.floor((window.left - x) / size), 0);
    const endColumn = Math.min((window.right - x) / size, frame.width);
    const endRow = Math.min((window.bottom - y) / size, frame.height);
    for (let row = Math.max(Math.floor((window.top - y) / size), 0); row < endRow; row++) {
      for (let column = firstColumn; column < endColumn; column++) visible.push(row * frame.width + column);
    }
    return visible;
  }

  /**
   * @param {number} cell
   * @returns {[number, number]}
   */
  centreOf(cell) {
    const { layout: { size, x, y }, picture: { frame } } = this;
    return [x + (frame.columnOf(cell) + 0.5) * size, y + (frame.rowOf(cell) + 0.5) * size];
  }

  /** @param {number} rim The width of the plate round the cells. */
  paintBulbs(rim, focused = false) {
    const { pen, layout: { size, x, y }, picture: { frame } } = this;
    pen.fillStyle = INK.plate;
    pen.beginPath();
    pen.roundRect(x - rim, y - rim, frame.width * size + 2 * rim, frame.height * size + 2 * rim, rim + size / 6);
    pen.fill();
    pen.strokeStyle = INK.focus;
    pen.lineWidth = 2;
    if (focused) pen.stroke();
    this.paintWires();
    if (this.tiled) this.paintTiles();
    else this.paintPixels();
    if (frame instanceof NumberedFrame) this.paintNumbered(frame);
  }

  paintWires() {
    const { pen, size, picture: { frame, wiring, origin } } = this;
    if (!wiring || !frame.drawsWires || !(frame instanceof NumberedFrame)) return;
    /** @type {(presses: number[], colour: string, width: number) => void} */
    const draw = (presses, colour, width) => {
      pen.beginPath();
      for (const press of presses) {
        for (const bulb of frame.wiredTo(wiring, press)) {
          pen.moveTo(...this.centreOf(press));
          pen.lineTo(...this.centreOf(bulb));
          if (!frame.hasButtons && !frame.wiredTo(wiring, bulb).includes(press)) this.traceArrowhead(press, bulb);
        }
      }
      pen.strokeStyle = colour;
      pen.fillStyle = colour;
      pen.lineWidth = width;
      pen.stroke();
      pen.fill();
    };
    const width = clamp(size / 26, 1, 3);
    draw([...frame.pressCells.values()], INK.wire, width);
    if (origin !== undefined) draw([origin], INK.light, 1.5 * width);
  }

  /**
   * Adds to the path a triangle whose tip touches the tile at the end of a wire.
   * @param {number} from
   * @param {number} to
   */
  traceArrowhead(from, to) {
    const { pen, size } = this;
    const [[fromX, fromY], [x, y]] = [this.centreOf(from), this.centreOf(to)];
    const angle = Math.atan2(fromY - y, fromX - x);
    const tip = 0.45 * size / Math.max(Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle)));
    pen.save();
    pen.translate(x, y);
    pen.rotate(angle);
    pen.moveTo(tip, 0);
    for (const side of [1, -1]) pen.lineTo(tip + 0.34 * size, side * 0.14 * size);
    pen.closePath();
    pen.restore();
  }

  /**
   * Draws the buttons, and the number of each button and bulb. A bulb's goes aside if its state has a digit.
   * @param {NumberedFrame} frame
   */
  paintNumbered(frame) {
    const { pen, size, picture: { cells, states } } = this;
    const buttons = this.tiled ? this.buttons : [...frame.pressCells.values()].filter(cell => frame.isButton(cell));
    this.trace(buttons, size * 0.8);
    pen.fillStyle = INK.button;
    pen.fill();
    for (const cell of [...this.visible, ...this.buttons]) {
      if (cells[cell] === ANY) continue;
      const letters = [...frame.spots.get(cell)?.label ?? ""];
      if (letters.length === 0) continue;
      // A long name is cut to what can be read, and Look tells all of it. A number that was cut would mislead.
      const room = /^[rc]?\d+$/.test(letters.join("")) ? Infinity : Math.max(Math.floor(size / 8), 3);
      const label = letters.length > room ? `${letters.slice(0, room - 1).join("")}…` : letters.join("");
      const aside = states > 2 && !frame.isButton(cell);
      const height = size * Math.min(0.34, (room < Infinity ? 1.15 : 0.95) / label.length) * (aside ? 0.55 : 1);
      const [x, y] = this.centreOf(cell).map(middle => aside ? middle - 0.25 * size : middle);
      if (height >= 6) this.write(label, [x, y], height, frame.isButton(cell) ? INK.dark : this.inkOn(cells[cell]));
    }
  }

  paintTiles() {
    const { pen, size, picture: { cells, states } } = this;
    for (const cell of this.visible) if (cells[cell] === ANY) this.write("?", this.centreOf(cell), size * 0.6, INK.light);
    for (let state = 0; state < states; state++) {
      const bulbs = this.visible.filter(cell => cells[cell] === state);
      pen.save();
      pen.fillStyle = `rgb(${shadeOf(state, states)})`;
      if (state === states - 1 && size >= SMALLEST_LABEL) {
        pen.shadowColor = INK.glow;
        pen.shadowBlur = Math.min(size / 6, 10) * devicePixelRatio;
      }
      this.trace(bulbs, size * 0.86);
      pen.fill();
      pen.restore();
      if (states === 2 || size < SMALLEST_DIGIT) continue;
      const height = clamp(size * 0.42, 9, 34);
      for (const cell of bulbs) this.write(String(state), this.centreOf(cell), height, this.inkOn(state));
    }
  }

  paintPixels() {
    const { pen, layout: { size, x, y }, picture: { frame, cells, states, witness } } = this;
    const shades = Array.from({ length: states }, (_, state) => [...shadeOf(state, states), 255]);
    // A witness is too fine to be outlined here, so it is tinted.
    const tinted = shades.map(([, green]) => [140 + green / 2, green * 0.7, 130 + green / 2, 255]);
    const image = new ImageData(frame.width, frame.height);
    cells.forEach((state, cell) => {
      if (state < ANY) image.data.set((witness?.[cell] ? tinted : shades)[state], 4 * cell);
    });
    const sheet = new OffscreenCanvas(frame.width, frame.height);
    sheet.getContext("2d")?.putImageData(image, 0, 0);
    pen.imageSmoothingEnabled = size * devicePixelRatio < 2;
    pen.drawImage(sheet, x, y, frame.width * size, frame.height * size);
  }

  /** @param {number} state */
  inkOn(state) {
    return state / (this.picture.states - 1) < 0.4 ? INK.light : INK.dark;
  }

  /**
   * Starts a path with a rounded square on each of some cells, or a circle on a button.
   * @param {number[]} cells
   * @param {number} side
   */
  trace(cells, side) {
    this.pen.beginPath();
    for (const cell of cells) {
      const [x, y] = this.centreOf(cell);
      this.pen.roundRect(x - side / 2, y - side / 2, side, side, side / (this.picture.frame.isButton(cell) ? 2 : 5));
    }
  }

  /**
   * @param {string} text
   * @param {number[]} centre
   * @param {number} height
   * @param {string} colour
   */
  write(text, [x, y], height, colour) {
    this.pen.font = `600 ${height}px system-ui, sans-serif`;
    this.pen.fillStyle = colour;
    this.pen.fillText(text, x, y + 0.36 * height);
  }
}
