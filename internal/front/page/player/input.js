// Turns the mouse, fingers and keys into calls of the present mode.

/** @import { Page } from "./page.js" */
/** @import { Mode, Offset } from "./types.js" */

/** @type {Record<string, Offset>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Input {
  /** @type {number | undefined} The cell under the mouse. */
  hovered;
  /** @type {PointerEvent | undefined} Where a drag that paints has got to. */
  drag;
  /** Milliseconds for which a finger must rest before it paints. One that moves sooner scrolls or zooms the page. */
  holdTime = 400;
  holdTimer = 0;
  /** The click that ends a drag picks nothing. */
  dragged = false;
  /** The cell that was used last, on which the cursor appears. */
  latest = 0;
  /** @type {Mode | undefined} The mode in which the latest click, or double click, began. */
  clickedIn;
  /** @type {number | undefined} How many cells the board had at the latest click. */
  clickedSize;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.board = page.board;
    const { scroller } = page.board;
    scroller.addEventListener("pointerdown", event => this.touch(event));
    scroller.addEventListener("pointermove", event => this.move(event));
    scroller.addEventListener("pointerleave", () => this.hover(undefined));
    scroller.addEventListener("lostpointercapture", () => this.lift());
    scroller.addEventListener("click", event => this.click(event));
    // A finger that paints must neither scroll nor open a menu.
    for (const type of ["touchmove", "contextmenu"]) {
      scroller.addEventListener(type, event => this.drag && event.cancelable && event.preventDefault(), { passive: false });
    }
    addEventListener("pointerup", () => clearTimeout(this.holdTimer));
    addEventListener("pointercancel", () => this.cancel());
    addEventListener("pointerdown", event => event.isPrimary || this.cancel());
    addEventListener("keydown", event => this.key(event));
    addEventListener("click", event => this.returnFocus(event));
    for (const type of /** @type {const} */ (["mousedown", "click"])) {
      addEventListener(type, event => this.dropStrayClick(event), { capture: true });
    }
  }

  /**
   * A button such as Solve puts other controls in its place, which the second half of a double click must not work.
   * @param {MouseEvent} event
   */
  dropStrayClick(event) {
    if (event.detail <= 1) this.clickedIn = this.page.mode;
    const onControls = event.target instanceof Element && event.target.closest(".bar");
    if (!onControls || this.clickedIn === this.page.mode) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {PointerEvent} event */
  touch(event) {
    // A field applies its text when it loses the focus, which would otherwise be in the middle of the stroke.
    this.board.scroller.focus({ preventScroll: true });
    this.dragged = false;
    if (event.pointerType === "mouse") this.beginDrag(event);
    else if (event.isPrimary) this.holdTimer = setTimeout(() => this.beginDrag(event), this.holdTime);
  }

  /** @param {PointerEvent} event */
  beginDrag(event) {
    const cell = this.board.cellUnder(event);
    if (!this.page.mode.paint || cell === undefined || event.button !== 0 || this.drag) return;
    this.drag = event;
    this.dragged = true;
    this.latest = cell;
    this.board.cursor = undefined;
    this.board.scroller.setPointerCapture(event.pointerId);
    this.page.mode.paint(cell, true);
  }

  /** @param {PointerEvent} event */
  move(event) {
    const from = this.drag;
    if (!from && event.pointerType === "mouse") this.hover(this.board.cellUnder(event));
    if (from?.pointerId !== event.pointerId) return;
    this.drag = event;
    // A quick hand passes several cells between two events.
    const across = event.clientX - from.clientX;
    const down = event.clientY - from.clientY;
    const strides = Math.ceil(2 * Math.hypot(across, down) / this.board.layOut().size);
    for (let stride = 1; stride <= strides; stride++) {
      const share = stride / strides;
      const passed = { clientX: from.clientX + share * across, clientY: from.clientY + share * down };
      const cell = this.board.cellUnder(passed);
      if (cell !== undefined) this.page.mode.paint?.(cell, false);
    }
  }

  lift() {
    if (!this.drag) return;
    this.drag = undefined;
    this.page.mode.lift?.();
  }

  /** The browser has taken the finger for a swipe, or a second one has made it a pinch. */
  cancel() {
    clearTimeout(this.holdTimer);
    if (!this.drag) return;
    this.drag = undefined;
    this.page.mode.takeBack?.();
  }

  /** @param {number | undefined} cell */
  hover(cell) {
    if (cell === this.hovered) return;
    this.hovered = cell;
    if (this.page.mode.pick) this.page.update();
  }

  /** @param {MouseEvent} event */
  click(event) {
    const cell = this.board.cellUnder(event);
    if (cell === undefined || this.dragged) return;
    // The first half of a double click may have made the infinite grid grow, and so put another cell under the pointer.
    const size = this.board.picture?.cells.length;
    const again = event.detail > 1 && (cell === this.latest || size !== this.clickedSize);
    this.clickedSize = size;
    this.latest = cell;
    this.board.cursor = undefined;
    this.page.mode.pick?.(cell, again);
  }

  /**
   * After a button is clicked the keys go to the board, or Space would click it again. A button that was reached
   * by keyboard keeps the focus for as long as it is shown, unless it is a tab.
   * @param {MouseEvent} event
   */
  returnFocus({ target, detail }) {
    const button = target instanceof Element && target.closest("button");
    if (!button || document.querySelector("dialog[open]")) return;
    if (detail > 0 || !button.checkVisibility() || button.closest("#tabs")) this.board.scroller.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const target = event.target instanceof Element ? event.target : document.body;
    const confirms = event.key === " " || event.key === "Enter";
    const typing = target.closest("input:not([type=range]), select, textarea, dialog");
    if (document.body.className) return; // the page is still loading
    if (typing || event.altKey || confirms && target.closest("button, summary")) return;
    const action = this.actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** @param {KeyboardEvent} event */
  actionOf({ key, ctrlKey, metaKey, shiftKey }) {
    const { mode } = this.page;
    const name = key.length === 1 ? key.toLowerCase() : key;
    if (ctrlKey || metaKey) return name === "z" ? mode.keys[shiftKey ? "r" : "u"] : undefined;
    if (name === "z") return () => this.board.toggleZoom();
    if (mode.keys[name]) return mode.keys[name];
    if (ARROWS[name]) return () => this.moveCursor(ARROWS[name]);
    if (mode.pick && (name === " " || name === "Enter")) return () => this.pickCursor(name);
    return undefined;
  }

  /**
   * The first key only shows the cursor.
   * @param {Offset} offset
   */
  moveCursor(offset) {
    const { cursor, picture } = this.board;
    if (!picture) return;
    const { frame } = picture;
    if (cursor === undefined) this.putCursor(frame.holds(this.latest) ? this.latest : frame.bulbAfter());
    else this.putCursor(frame.step(cursor, offset));
    this.board.scroller.focus({ preventScroll: true });
    this.page.update();
  }

  /** @param {number} cell */
  putCursor(cell) {
    this.board.cursor = cell;
    this.latest = cell;
  }

  /** @param {string} key */
  pickCursor(key) {
    if (this.page.mode.takesConfirm?.(key)) return;
    if (this.board.cursor === undefined) this.moveCursor([0, 0]);
    else this.page.mode.pick?.(this.board.cursor, false);
  }
}
