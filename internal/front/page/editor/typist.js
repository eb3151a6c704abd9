// Typing a board row by row. Enter may end each row, and Space is only a gap.

import { HOLE } from "../player/frame.js";
/** @import { Status } from "../player/types.js" */
/** @import { Desk } from "./desk.js" */
/** @import { EditMode } from "./edit.js" */

export class Typist {
  /** @type {{cursor: number, inRow: number, full: boolean, warning?: string} | undefined} Until the cursor is moved otherwise. */
  run;

  /**
   * @param {Desk} desk
   * @param {EditMode} edit
   */
  constructor(desk, edit) {
    this.desk = desk;
    this.edit = edit;
  }

  /**
   * Sets the bulb under the cursor and moves on. A sign that does not fit takes its bulb's turn, so that the rest stay in place.
   * @param {string} sign
   */
  type(sign) {
    const { desk, edit } = this;
    const { sheet } = desk;
    const cell = desk.page.board.cursor ?? sheet.frame.bulbAfter();
    if (sheet.frame.isButton(cell)) return;
    const run = this.run ??= { cursor: cell, inRow: 0, full: false };
    if (run.full) {
      run.warning ??= "The board is full, so the rest was not typed.";
      return desk.page.update();
    }
    if (edit.brush !== "target") edit.brush = "bulbs";
    const state = { _: HOLE, ".": 0, "#": sheet.states - 1 }[sign] ?? Number(sign);
    const spot = edit.spotAt(cell);
    const fits = state === HOLE ? sheet.offers("holes") && edit.brush === "bulbs" : state < sheet.states;
    desk.beginChange(cell);
    if (spot && fits) edit.draw(spot, state);
    else if (spot) run.warning ??= `There can be no ${sign} at ${sheet.frame.nameOfCell(cell)}, so that stays as it was.`;
    run.inRow++;
    this.moveOn(run);
    desk.submit();
  }

  /** @param {NonNullable<Typist["run"]>} run */
  moveOn(run) {
    const { frame } = this.desk.sheet;
    run.cursor = frame.bulbAfter(run.cursor);
    run.full = run.cursor === frame.bulbAfter();
    this.desk.page.input.putCursor(run.cursor);
  }

  /** @param {string} key */
  takesConfirm(key) {
    const { run, desk: { page, sheet: { frame, shape: { width } } } } = this;
    if (run && key === "Enter") {
      if (run.inRow > width && run.inRow % width > 0) run.warning ??= `A row of ${run.inRow} ran over the width of ${width}.`;
      while ((frame.bulbAt(run.cursor) ?? 0) % width > 0) this.moveOn(run);
      run.inRow = 0;
      page.update();
    }
    return run !== undefined;
  }

  /** @param {number | undefined} cursor Where typing goes on after undo or redo, if that change had been typed. */
  backTo(cursor) {
    const { page, sheet: { frame, shape } } = this.desk;
    this.run = cursor === undefined ? undefined : { cursor, inRow: (frame.bulbAt(cursor) ?? 0) % shape.width, full: false };
    if (cursor !== undefined) page.input.putCursor(cursor);
    page.update();
  }

  /** @returns {Status | undefined} */
  refresh() {
    if (this.run?.cursor !== this.desk.page.board.cursor) this.run = undefined;
    return this.run?.warning ? { text: this.run.warning, tone: "bad" } : undefined;
  }
}
