// Entering the board and all that lies on it, by clicking or dragging.

import { describeReach } from "../player/about.js";
import { element, enable, onClicks, setPressed, setText, withText } from "../player/dom.js";
import { HOLE } from "../player/frame.js";
import { LOADING } from "./client.js";
import { sayAside } from "./desk.js";
import { layerOf, placeOfBulb, placeOfPress, withValue } from "./draft.js";
import { Typist } from "./typist.js";
/** @import { Mode, Picture, Status } from "../player/types.js" */
/** @import { Reading } from "./client.js" */
/** @import { Desk, Stage } from "./desk.js" */

/** @typedef {"bulbs" | "holes" | "wires" | "target" | "free" | "locked" | "costs"} Brush The id of its button. */

/**
 * What each brush draws on, and how it is used. Those with a label are among the further options, and share one place in the bar.
 * One that draws no states names the button that clears it, which stands in for All off and All on.
 * @type {Record<Brush, {layer?: "start" | "target" | "free" | "locked" | "costs", use: string, label?: string, clear?: string}>}
 */
const BRUSHES = {
  bulbs: { layer: "start", use: "or drag to set the bulbs" },
  holes: { layer: "start", use: "or drag to make or fill holes", clear: "Fill all holes" },
  wires: { use: "a round button, and then the bulbs that it reaches", clear: "Clear all wires" },
  target: { layer: "target", use: "or drag to draw the goal" },
  free: { layer: "free", use: "the bulbs that may end in any state", label: "Any", clear: "Clear every ?" },
  locked: { layer: "locked", use: "the presses that may not be made", label: "Locks", clear: "Clear all locks" },
  costs: { layer: "costs", use: "the presses that have this cost", label: "Costs", clear: "Clear all costs" },
};

/** @implements {Mode} */
export class EditMode {
  name = "edit";
  tab = "edit";
  /** @type {Brush} */
  brush = "bulbs";
  /** @type {Brush | undefined} The further brush that was chosen last. */
  extra;
  /** @type {number | undefined} What the present stroke paints: the value that it gave its first cell. */
  ink;
  /** @type {number | undefined} The index of the button whose wires are shown. */
  button;
  /** @type {number | undefined} The bulb at which a stroke of the wires has arrived. */
  wireEnd;
  /** @type {Stage[]} What could be redone before the present stroke, which may yet turn out to be a pinch. */
  redoable = [];

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.typist = new Typist(desk, this);
    const undo = () => this.typist.backTo(desk.travel(desk.earlier, desk.later));
    const redo = () => {
      const typed = desk.travel(desk.later, desk.earlier);
      this.typist.backTo(typed === undefined ? undefined : desk.sheet.frame.bulbAfter(typed));
    };
    const wired = () => this.choose("bulbs");
    /** @type {Record<string, () => void>} */
    this.keys = { u: undo, Backspace: undo, r: redo, Escape: wired };
    for (const sign of "0123456789_.#") this.keys[sign] = () => this.typist.type(sign);
    for (const brush of this.brushes()) onClicks({ [brush]: () => this.choose(brush) });
    onClicks({
      extra: () => this.choose(this.extra ?? "bulbs"), undoEdit: undo, redoEdit: redo, wired, random: () => this.randomise(),
      allOff: () => this.clear(), allOn: () => this.fill(desk.sheet.states - 1),
    });
    element("examples").append(...desk.setup.examples.map(example => this.buttonFor(example)));
  }

  brushes() {
    return /** @type {Brush[]} */ (Object.keys(BRUSHES));
  }

  /** @param {Reading} example */
  buttonFor(example) {
    const button = withText("button", `${example.puzzle.width}×${example.puzzle.height}`);
    button.setAttribute("aria-label", `IBM's board of ${button.textContent}`);
    button.addEventListener("click", () => {
      this.desk.adopt({ ...example, question: { ...example.question, coords: this.desk.draft.coords } });
      this.choose("bulbs");
    });
    return button;
  }

  randomise() {
    const { desk } = this;
    this.choose("bulbs");
    desk.load("random", desk.sheet.question(), reading => desk.adopt(reading, reading.gives, true))
      .catch(refusal => desk.complain(refusal.message));
  }

  /** @param {Brush} brush */
  choose(brush) {
    this.brush = brush;
    if (BRUSHES[brush].label) this.extra = brush;
    this.desk.notice = undefined;
    scrollTo(0, 0);
    this.desk.page.update();
  }

  /** Takes away all that the present brush has drawn, and nothing else. */
  clear() {
    const { desk, brush } = this;
    if (brush === "bulbs" || brush === "target") return this.fill(0);
    if (brush !== "holes") return desk.change({ [brush]: brush === "wires" ? [] : {} });
    const filled = Object.entries(desk.draft.start).map(([row, states]) => [row, states.map(state => state === HOLE ? 0 : state)]);
    desk.change({ start: Object.fromEntries(filled) });
  }

  /** @param {number} state */
  fill(state) {
    const { start, shape } = this.desk.sheet;
    const ofGoal = this.brush === "target";
    const states = start.map(old => old === HOLE && !ofGoal ? HOLE : state);
    this.desk.change({ [ofGoal ? "target" : "start"]: layerOf(states, bulb => placeOfBulb(shape, bulb)) });
  }

  /**
   * Returns where the brush would draw on a cell, and what is there now.
   * @param {number} cell
   */
  spotAt(cell) {
    const { sheet } = this.desk;
    const { layer = "start" } = BRUSHES[this.brush];
    const onPresses = layer === "locked" || layer === "costs";
    const index = onPresses ? sheet.frame.pressAt(cell) : sheet.frame.bulbAt(cell);
    if (index === undefined || layer !== "start" && sheet.start[sheet.frame.bulbAt(cell) ?? -1] === HOLE) return undefined;
    const value = (layer === "free" ? sheet.any : sheet[layer])?.[index] ?? 0;
    return { layer, place: (onPresses ? placeOfPress : placeOfBulb)(sheet.shape, index), value };
  }

  /** @param {string} key */
  takesConfirm(key) {
    return this.typist.takesConfirm(key);
  }

  /** @param {number} cell */
  pick(cell) {
    this.paint(cell, true);
    this.lift();
  }

  /**
   * @param {number} cell
   * @param {boolean} first
   */
  paint(cell, first) {
    const { desk } = this;
    const spot = this.spotAt(cell);
    if (first) this.ink = undefined;
    if (first && !spot && desk.sheet.offers("wires") && desk.sheet.frame.isButton(cell)) {
      this.brush = "wires";
      this.button = desk.sheet.frame.pressAt(cell);
      desk.notice = undefined;
    }
    if (this.brush === "wires") {
      this.wireEnd = desk.sheet.frame.bulbAt(cell);
    } else if (spot && first) {
      this.ink = this.inkFor(spot.value);
      if (this.ink === undefined) return desk.complain("A cost is a whole number from 0 to 1000000.");
      this.redoable = desk.later;
      desk.beginChange();
      this.draw(spot, this.ink);
    } else if (spot && this.ink !== undefined && spot.value !== this.ink) {
      // A stroke of bulbs passes over holes, and one that fills holes passes over bulbs.
      const isHole = spot.layer === "start" && spot.value === HOLE;
      if (this.brush === "holes" ? isHole || this.ink === HOLE : !isHole) this.draw(spot, this.ink);
    }
    desk.page.update();
  }

  /** @param {number} value What is on the first cell of a stroke. */
  inkFor(value) {
    const price = element("price", HTMLInputElement);
    if (this.brush === "costs") return price.value && price.validity.valid ? price.valueAsNumber : undefined;
    if (BRUSHES[this.brush].label) return 1 - value;
    if (value === HOLE) return 0;
    return this.brush === "holes" ? HOLE : (value + 1) % this.desk.sheet.states;
  }

  /**
   * @param {NonNullable<ReturnType<EditMode["spotAt"]>>} spot
   * @param {number} value
   */
  draw({ layer, place }, value) {
    const { desk } = this;
    desk.draft = { ...desk.draft, [layer]: withValue(desk.draft[layer], place, value) };
  }

  lift() {
    const { desk, button, wireEnd: bulb } = this;
    this.wireEnd = undefined;
    if (this.ink !== undefined) return desk.submit();
    if (button === undefined || bulb === undefined) return;
    const amount = desk.sheet.wires?.[button]?.filter(reached => reached === bulb).length ?? 0;
    const others = (desk.draft.wires[button] ?? []).filter(reached => reached !== bulb);
    const list = [...others, ...Array((amount + 1) % (desk.sheet.mostAmount() + 1)).fill(bulb)].sort((a, b) => a - b);
    desk.change({ wires: Object.assign([...desk.draft.wires], { [button]: list }) });
  }

  takeBack() {
    if (this.ink === undefined) return;
    this.desk.later = this.redoable;
    this.desk.travel(this.desk.earlier, []);
  }

  /** Whoever comes back to the board has forgotten which button they were wiring. */
  leave() {
    if (this.brush === "wires") this.brush = "bulbs";
  }

  /** @returns {Picture} */
  picture() {
    const { sheet } = this.desk;
    const picture = sheet.picture(this.brush === "target");
    if (this.button === undefined) return picture;
    const origin = sheet.frame.cellOfPress(this.button);
    return { ...picture, origin, chosen: origin, reach: sheet.frame.wiredTo(sheet.wires ?? [], origin) };
  }

  /** @returns {Status} */
  refresh() {
    const { desk } = this;
    const { sheet } = desk;
    if (!sheet.offers(this.brush)) this.brush = "bulbs";
    if (this.extra && !sheet.offers(this.extra)) this.extra = undefined;
    if (this.brush !== "wires" || (this.button ?? 0) >= sheet.draft.buttons) this.button = undefined;
    for (const brush of this.brushes()) {
      if (BRUSHES[brush].label) enable(brush, sheet.offers(brush));
      else element(brush).hidden = !sheet.offers(brush);
      setPressed(brush, brush === this.brush);
    }
    element("extra").hidden = !this.extra;
    setText("extra", BRUSHES[this.extra ?? "bulbs"].label ?? "");
    setPressed("extra", this.extra === this.brush);
    element("brushes").hidden = element("brushes").querySelectorAll("button:not([hidden])").length < 2;
    element("priceField").hidden = this.brush !== "costs";
    element("wired").hidden = this.brush !== "wires";
    setText("allOff", BRUSHES[this.brush].clear ?? "All off");
    element("allOn").hidden = BRUSHES[this.brush].clear !== undefined;
    enable("undoEdit", desk.earlier.length > 0);
    enable("redoEdit", desk.later.length > 0);
    // On a phone the status may be out of sight while the form is in use.
    setText("formFault", desk.fault?.message ?? (desk.notice?.tone === "bad" ? desk.notice.text : ""));
    setText("setAside", sayAside([...sheet.setAside]));
    if (desk.fault && desk.solver.transport.loading) return { text: LOADING };
    if (desk.fault) return { text: desk.fault.message, tone: "bad", retry: desk.fault.lost ? () => desk.submit() : undefined };
    return this.typist.refresh() ?? desk.notice ?? { text: this.instruction() };
  }

  instruction() {
    const [verb, drag] = matchMedia("(hover: none)").matches ? ["Tap", "hold and drag"] : ["Click", "drag"];
    const { frame, wires } = this.desk.sheet;
    if (this.brush === "bulbs" && this.desk.sheet.offers("wires")) {
      return `${verb} a bulb to set it, or a round button to wire it.`;
    }
    if (this.button === undefined) return `${verb} ${BRUSHES[this.brush].use.replace("drag", drag)}.`;
    const reach = describeReach(frame, frame.wiredTo(wires ?? [], frame.cellOfPress(this.button)));
    return `Button ${frame.nameOf([this.button + 1, 1])} ${reach}. ${verb} a bulb to change that, or Done.`;
  }
}
