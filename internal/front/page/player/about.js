// What is said about the board: the rules, the goal, the key to the marks, and the bulb under the cursor.

import { freshPen, Painter, shadeOf } from "./bulbs.js";
import { counted, element, setText, withText } from "./dom.js";
import { ANY, HOLE } from "./frame.js";
import { frameOf, NumberedFrame } from "./numbered.js";
/** @import { Frame } from "./frame.js" */
/** @import { Picture, Puzzle } from "./types.js" */

/** @param {Puzzle} puzzle */
export function showRules(puzzle) {
  const entries = puzzle.words.flatMap(({ topic, text }) => [withText("dt", topic), withText("dd", text)]);
  element("rules").replaceChildren(...entries);
  const infinite = puzzle.rule.kind === "infinite";
  const names = infinite ? ["right", "wrong"] : ["off", "on"];
  element("stateKey").replaceChildren(...Array.from({ length: puzzle.states }, (_, state) => {
    const swatch = document.createElement("i");
    swatch.style.background = `rgb(${shadeOf(state, puzzle.states)})`;
    const entry = withText("li", puzzle.states === 2 ? names[state] : String(state));
    entry.prepend(swatch);
    return entry;
  }));
  const label = puzzle.states > 2 ? ", and how often" : frameOf(puzzle) instanceof NumberedFrame ? "" : ", with its step";
  setText("toPressKey", `to press${label}`);
  setText("witnessKey", puzzle.states === 2 ? "in the proof" : "in the proof, with its weight");
}

/**
 * Lists the marks that a picture has, and draws its goal.
 * @param {Picture} picture
 */
export function showKey(picture) {
  for (const entry of element("markKey").querySelectorAll("li")) {
    entry.hidden = picture[/** @type {keyof Picture} */ (entry.dataset.mark)] === undefined;
  }
  const { frame, states, goal, wiring } = picture;
  element("goalFigure").hidden = !goal;
  if (!goal) return;
  const canvas = element("goalCanvas", HTMLCanvasElement);
  const rim = 4;
  const size = Math.min(200 / Math.max(frame.width, frame.height), 28);
  const window = new DOMRect(0, 0, frame.width * size + 2 * rim, frame.height * size + 2 * rim);
  canvas.style.width = `${window.width}px`;
  canvas.style.height = `${window.height}px`;
  const layout = { size, x: rim, y: rim, window };
  new Painter(freshPen(canvas), { frame, states, cells: goal, wiring }, layout).paintBulbs(rim);
}

/**
 * Says for a screen reader all that is drawn on a cell.
 * @param {Picture} picture
 * @param {number} cell
 * @param {boolean} infinite
 */
export function describeCell({ frame, states, cells, goal, witness, next, staysWrong, barred, costs, wiring }, cell, infinite) {
  /** @param {number} state */
  const nameOf = state =>
    state === ANY ? "any state" : states > 2 ? `state ${state}` : (infinite ? ["right", "wrong"] : ["off", "on"])[state];
  const facts = [frame.nameOfCell(cell)];
  if (!frame.isButton(cell)) facts.push(cells[cell] === HOLE ? "no bulb" : nameOf(cells[cell]));
  if (goal && cells[cell] !== HOLE) facts.push(`goal ${nameOf(goal[cell])}`);
  const press = frame.pressAt(cell);
  if (wiring && press !== undefined) facts.push(describeReach(frame, frame.wiredTo(wiring, cell)));
  if (costs && press !== undefined) facts.push(`costs ${costs[press]}`);
  if (barred?.has(cell)) facts.push("ruled out");
  if (witness?.[cell] && cells[cell] !== HOLE) {
    facts.push(states > 2 ? `in the proof with weight ${witness[cell]}` : "in the proof");
  }
  if (staysWrong?.includes(cell)) facts.push("stays wrong");
  if (cell === next) facts.push("press next");
  return facts.join(", ");
}

/**
 * Says what Look shows of a cell: all that is too small to be read on a crowded board. On a grid the reach is seen, and only counted.
 * @param {Picture} picture Its reach is that of the cell.
 * @param {number} cell
 */
export function describeTerms({ frame, states, cells, goal, barred, costs, wiring, reach = [] }, cell) {
  if (cells[cell] === HOLE && !frame.isButton(cell)) return "has no bulb";
  const press = frame.pressAt(cell);
  const wanted = frame.isButton(cell) ? undefined : goal?.[cell];
  const facts = [];
  if (press !== undefined) facts.push(describeReach(frame, reach, wiring ? MOST_NAMED : 0));
  if (press !== undefined && costs) facts.push(`costs ${costs[press]}`);
  if (barred?.has(cell)) facts.push("is ruled out");
  if (wanted === ANY) facts.push("may end in any state");
  else if (wanted !== undefined) facts.push(`must end ${states > 2 ? `in state ${wanted}` : ["off", "on"][wanted]}`);
  return facts.join("; ") || "cannot be pressed";
}

/** A press that reaches more bulbs than this has only their number said. */
const MOST_NAMED = 12;

/**
 * @param {Frame} frame
 * @param {number[]} reach
 */
export function describeReach(frame, reach, mostNamed = MOST_NAMED) {
  const amounts = [...amountsOf(reach)];
  if (amounts.length === 0 || amounts.length > mostNamed) return `reaches ${counted(amounts.length, "bulb")}`;
  const names = amounts.map(([cell, amount]) => frame.nameOfCell(cell) + (amount > 1 ? ` by ${amount}` : ""));
  return `reaches ${names.join(", ")}`;
}

/** @param {number[]} reach It repeats a bulb as often as a press turns it. */
export function amountsOf(reach) {
  /** @type {Map<number, number>} */
  const amounts = new Map();
  for (const bulb of reach) amounts.set(bulb, (amounts.get(bulb) ?? 0) + 1);
  return amounts;
}
