// The form with the game, the size and the options.

import { element, setText } from "../player/dom.js";
import { CUSTOM, unlessUsual } from "./draft.js";
/** @import { Desk } from "./desk.js" */
/** @import { Draft } from "./draft.js" */
/** @import { EditMode } from "./edit.js" */

export class SettingsForm {
  game = element("game", HTMLSelectElement);
  width = element("width", HTMLInputElement);
  height = element("height", HTMLInputElement);
  buttons = element("buttons", HTMLInputElement);
  states = element("states", HTMLSelectElement);
  press = element("press", HTMLSelectElement);
  goal = element("goal", HTMLSelectElement);
  wrap = element("wrap", HTMLInputElement);
  inside = element("inside", HTMLInputElement);
  shape = element("shape", HTMLSelectElement);
  pattern = element("pattern", HTMLInputElement);
  coords = element("coords", HTMLSelectElement);
  /** The settings that the form shows. Until they change it is left alone, as the user may be typing in it. */
  shown = "";
  /** The size in a field before it was typed in. */
  before = 1;

  /**
   * @param {Desk} desk
   * @param {EditMode} edit
   */
  constructor(desk, edit) {
    this.desk = desk;
    this.game.append(...desk.setup.games.map(({ game, name }) => new Option(name, game)));
    /** @type {(control: HTMLElement, fields: () => Partial<Draft>) => void} */
    const on = (control, fields) => control.addEventListener("change", () => desk.change(fields()));
    this.game.addEventListener("change", () => {
      edit.brush = "bulbs";
      desk.chooseGame(this.game.value);
    });
    on(this.goal, () => {
      if (this.goal.value === CUSTOM) edit.brush = "target";
      return { goal: unlessUsual(this.goal.value, desk.sheet.choice.goal) };
    });
    on(this.states, () => ({ states: Number(this.states.value) }));
    on(this.press, () => ({ press: unlessUsual(this.press.value, desk.sheet.choice.press) }));
    on(this.wrap, () => ({ wrap: this.wrap.checked }));
    on(this.inside, () => ({ inside: this.inside.checked }));
    on(this.pattern, () => ({ pattern: this.pattern.value.trim() }));
    on(this.coords, () => ({ coords: this.coords.value }));
    this.shape.addEventListener("change", () => this.chooseShape());
    for (const side of /** @type {const} */ (["width", "height", "buttons"])) {
      this[side].addEventListener("focus", () => { this.before = desk.draft[side]; });
      // A size applies as it is typed, so that the next click lands on the board that is seen.
      for (const type of ["input", "change"]) this[side].addEventListener(type, () => this.resize(side, type === "change"));
    }
    desk.page.listeners.push(() => this.refresh());
  }

  chooseShape() {
    if (this.shape.value === CUSTOM) this.pattern.select();
    else this.desk.change({ pattern: this.shape.value });
  }

  /**
   * @param {"width" | "height" | "buttons"} side
   * @param {boolean} finished The user has left the field.
   */
  resize(side, finished) {
    const { draft, setup: { maxBulbs, maxSide, maxNumbered } } = this.desk;
    const count = this[side].valueAsNumber;
    const most = draft.buttons ? maxNumbered : Math.min(maxSide, maxBulbs / (side === "width" ? draft.height : draft.width));
    if (Number.isInteger(count) && count >= 1 && count <= most) {
      if (count !== draft[side]) this.desk.change({ [side]: count });
    } else if (finished) {
      if (draft[side] !== this.before) this.desk.change({ [side]: this.before });
      this.shown = "";
      this.desk.complain(draft.buttons ? `There may be from 1 to ${maxNumbered} buttons, and as many bulbs.` :
        `A side is a whole number from 1 to ${maxSide}, and a board has at most ${maxBulbs} bulbs.`);
    }
  }

  refresh() {
    const { draft: { game, coords, width, height, buttons }, choice: { takes, sample }, ...sheet } = this.desk.sheet;
    const { states, press, goal, wrap, inside, pattern, free } = sheet;
    const now = JSON.stringify([game, coords, width, height, buttons, states, press, goal, wrap, inside, pattern]);
    if (now === this.shown) return;
    this.shown = now;
    this.game.value = game;
    this.width.valueAsNumber = width;
    this.height.valueAsNumber = height;
    this.buttons.valueAsNumber = buttons;
    this.states.value = String(states);
    this.press.value = press;
    this.goal.value = goal;
    this.wrap.checked = wrap;
    this.inside.checked = inside;
    this.pattern.value = pattern;
    this.shape.value = pattern;
    if (this.shape.selectedIndex < 0) this.shape.value = CUSTOM;
    this.coords.value = coords;

    this.states.disabled = !takes.states || !free;
    this.goal.disabled = !takes.goal || !free;
    this.inside.disabled = !free;
    this.press.disabled = !takes.press && free;
    setText("widthLabel", buttons ? "Bulbs" : "Width");
    const offered = {
      widthField: !sample || buttons, heightField: !sample, coordsField: !sample, buttonsField: buttons,
      graphHelp: sample && !buttons, wrapField: takes.wrap, insideField: takes.inside,
      shapeField: takes.pattern, patternField: takes.pattern,
    };
    for (const [id, shown] of Object.entries(offered)) element(id).hidden = !shown;
  }
}
