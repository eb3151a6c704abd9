// The board on the screen: its size, its zoom and its axes. The canvas is only as large as its window, and an empty
// box above it scrolls in its place, so a zoomed board of any size costs no more than what can be seen of it.

import { freshPen } from "./bulbs.js";
import { clamp, element, onClicks, setPressed } from "./dom.js";
import { Marker } from "./marks.js";
import { NumberedFrame } from "./numbered.js";
/** @import { Layout } from "./bulbs.js" */
/** @import { Frame } from "./frame.js" */
/** @import { Picture } from "./types.js" */

/** In CSS pixels: the strip that holds an axis, the plate's rim, the room round the cells, and sizes of a cell. */
const AXIS = 24, RIM = 6, INSET = 8, FINGER = 36, LARGEST_CELL = 104;

export class BoardView {
  scroller = element("board");
  canvas = element("canvas", HTMLCanvasElement);
  zoomed = false;
  /** @type {Picture | undefined} */
  picture;
  /** @type {number | undefined} The cell that the keyboard is on, while it is in use. */
  cursor;
  /** @type {number[]} The cells that the zoom keeps in sight: the cursor or the picture's own, whichever moved last. */
  followed = [];
  /** @type {{cursor?: number, inSight?: string}} What they were in the picture before. */
  before = {};
  drawing = 0;

  constructor() {
    const redraw = () => this.redraw();
    for (const change of ["scroll", "focus", "blur"]) this.scroller.addEventListener(change, redraw);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
    new ResizeObserver(redraw).observe(this.canvas);
    onClicks({ zoom: () => this.toggleZoom() });
  }

  /** @param {Picture} picture */
  show(picture) {
    this.picture = picture;
    if (this.cursor !== undefined && !picture.frame.holds(this.cursor)) this.cursor = picture.frame.bulbAfter();
    const { cursor, before } = this;
    const inSight = picture.inSight ?? [];
    const cursorMoved = cursor !== undefined && cursor !== before.cursor;
    this.before = { cursor, inSight: inSight.join() };
    if (cursorMoved || this.before.inSight !== before.inSight) {
      this.followed = cursorMoved ? [cursor] : inSight;
      this.follow();
    }
    this.redraw();
  }

  /** Has the next picture followed even if it names the same cells, since the user may have scrolled away from them. */
  comeIntoView() {
    this.before = {};
    this.scroller.scrollIntoView({ block: "nearest" });
  }

  toggleZoom() {
    this.zoomed = !this.zoomed;
    this.follow();
    this.redraw();
  }

  /** Works out where the cells lie, and gives the scrolling box their size. */
  layOut() {
    const { width, height } = this.picture?.frame ?? { width: 1, height: 1 };
    const margin = AXIS + 2 * INSET;
    const fitting = clamp(
      Math.min((this.canvas.clientWidth - margin) / width, (this.canvas.clientHeight - margin) / height),
      0.01, LARGEST_CELL);
    const small = fitting < FINGER;
    this.zoomed &&= small;
    element("zoom").hidden = !small;
    setPressed("zoom", this.zoomed);
    this.scroller.classList.toggle("zoomed", this.zoomed);

    const size = this.zoomed ? FINGER : fitting;
    element("extent").style.width = `${width * size + margin}px`;
    element("extent").style.height = `${height * size + margin}px`;
    const { clientWidth, clientHeight, scrollLeft, scrollTop } = this.scroller;
    return {
      size,
      x: Math.max((clientWidth - width * size) / 2, AXIS + INSET) - scrollLeft,
      y: Math.max((clientHeight - AXIS - height * size) / 2, INSET) - scrollTop,
      window: new DOMRect(AXIS, 0, clientWidth - AXIS, clientHeight - AXIS),
    };
  }

  /** Scrolls the followed cells to the middle, unless they can be seen. */
  follow() {
    const { size, x, y, window } = this.layOut();
    if (!this.zoomed || !this.picture || this.followed.length === 0) return;
    const { frame } = this.picture;
    /** @type {(edges: number[], from: number, to: number) => number} Along one axis. */
    const distance = ([first, second = first], from, to) => {
      const other = Math.abs(second - first) + size <= to - from ? second : first;
      const start = Math.min(first, other);
      const end = Math.max(first, other) + size;
      return start < from || end > to ? (start + end - from - to) / 2 : 0;
    };
    this.scroller.scrollBy(
      distance(this.followed.map(cell => x + frame.columnOf(cell) * size), window.left, window.right),
      distance(this.followed.map(cell => y + frame.rowOf(cell) * size), window.top, window.bottom));
  }

  /** @param {{clientX: number, clientY: number}} pointer */
  cellUnder({ clientX, clientY }) {
    const { size, x, y, window } = this.layOut();
    const box = this.canvas.getBoundingClientRect();
    const across = clientX - box.left;
    const down = clientY - box.top;
    if (!this.picture || across < window.left || across > window.right || down < 0 || down > window.bottom) {
      return undefined;
    }
    const { frame } = this.picture;
    const cells = frame.around(0, [[Math.floor((across - x) / size), Math.floor((down - y) / size)]]);
    return cells.find(cell => frame.holds(cell));
  }

  redraw() {
    this.drawing ||= requestAnimationFrame(() => {
      this.drawing = 0;
      if (this.picture) this.draw(this.picture);
    });
  }

  /** @param {Picture} picture */
  draw(picture) {
    const layout = this.layOut();
    const pen = freshPen(this.canvas);
    const marker = new Marker(pen, picture, layout);
    pen.save();
    pen.rect(layout.window.x, layout.window.y, layout.window.width, layout.window.height);
    pen.clip();
    marker.paintBulbs(RIM, this.scroller.matches(":focus-visible"));
    marker.paintMarks(this.cursor);
    pen.restore();
    if (!(picture.frame instanceof NumberedFrame)) this.drawAxes(pen, picture.frame, layout);
  }

  /**
   * Numbers the columns and the rows or, where that would not fit, every 5th, 10th, 50th and so on.
   * @param {CanvasRenderingContext2D} pen
   * @param {Frame} frame
   * @param {Layout} layout
   */
  drawAxes(pen, frame, { size, x, y, window }) {
    const room = 8 * String(Math.max(frame.width, frame.height)).length + 3;
    const every = [1, 5, 10, 50, 100, 500].find(n => n * size >= (n === 1 ? room : 2 * room)) ?? 1000;
    pen.fillStyle = getComputedStyle(this.canvas).color;
    pen.font = "11px system-ui, sans-serif";
    pen.textBaseline = "middle";
    const below = Math.min(y + frame.height * size + RIM, window.bottom) + AXIS / 2;
    for (let column = 0; column < frame.width; column++) {
      const number = frame.left + column;
      const across = x + (column + 0.5) * size;
      if (number % every === 0 && across > window.left) pen.fillText(String(number), across, below);
    }
    const beside = Math.max(x - RIM, window.left) - AXIS / 2;
    for (let row = 0; row < frame.height; row++) {
      const number = frame.rowNumber(frame.top - row);
      const down = y + (row + 0.5) * size;
      if (number % every === 0 && down < window.bottom) pen.fillText(String(number), beside, down, AXIS);
    }
  }
}
