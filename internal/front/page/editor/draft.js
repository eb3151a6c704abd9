// The puzzle as it is being entered. There is one rule: an edit changes only what it names. So a draft holds all that was
// ever entered, whether or not that fits its present game and size, and sheet.js sets aside what does not.
//
// A draft is never changed in place, so undo need only keep the earlier ones.

import { ANY, statesOf } from "../player/frame.js";
import { togglesOf } from "../player/game.js";
import { frameOf } from "../player/numbered.js";
/** @import { Graph, Names, Shape, Toggles } from "../player/types.js" */
/** @import { GameChoice, Reading } from "./client.js" */

/** @typedef {Record<number, number[]>} Layer Values by row from the top and by column. Any may be missing. */
/** @typedef {[row: number, column: number]} Place */

/**
 * @typedef {object} Draft
 * @property {string} game
 * @property {string} coords
 * @property {number} states
 * @property {string} press It is "" for the game's own choice.
 * @property {string} goal The same, or a name, or CUSTOM.
 * @property {boolean} wrap
 * @property {string} pattern
 * @property {boolean} inside
 * @property {number} width
 * @property {number} height
 * @property {number} buttons It is 0 in a game that has none to draw.
 * @property {Layer} start
 * @property {Layer} target The states of a custom goal.
 * @property {Layer} free 1 for a bulb that does not matter.
 * @property {Layer} locked 1 for a press that is locked.
 * @property {Layer} costs
 * @property {Toggles} wires
 * @property {{board: string, width: number, height: number, graph?: Graph, names?: Names, wires: Toggles} | null} text
 *   The wiring of a graph, of Flip, or of buttons with names.
 * @property {Record<string, Draft>} others The games on a grid share one draft. Each of the rest has its own.
 */

export const CUSTOM = "custom", USUAL_SIDE = 5;

/** The fields of a draft that stand for each field of a question, where their names differ. */
const DRAFT_FIELDS = new Map([["board", ["width", "height", "buttons", "wires", "text"]], ["goal", ["goal", "target", "free"]]]);

/** @type {Draft} */
const BLANK_DRAFT = {
  game: "classic", coords: "xy", states: 2, press: "", goal: "", wrap: false, pattern: "", inside: false,
  width: USUAL_SIDE, height: USUAL_SIDE, buttons: 0, start: {}, target: {}, free: {}, locked: {}, costs: {}, wires: [],
  text: null, others: {},
};

/**
 * A setting that is the game's own is no choice of the user's, and must not follow them into a game that has another.
 * @type {(value: string, usual: string) => string}
 */
export const unlessUsual = (value, usual) => value === usual ? "" : value;

/** @type {(shape: Shape, bulb: number) => Place} */
export const placeOfBulb = ({ width }, bulb) => [Math.floor(bulb / width), bulb % width];

/**
 * The buttons of rows and of columns have rows of their own, above those of the bulbs.
 * @type {(shape: Shape, press: number) => Place}
 */
export const placeOfPress = (shape, press) => {
  if (shape.lines) return press < shape.height ? [-1, press] : [-2, press - shape.height];
  return shape.buttons ? [0, press] : placeOfBulb(shape, press);
};

/** @type {(layer: Layer, place: Place, value: number) => Layer} */
export const withValue = (layer, [row, column], value) =>
  ({ ...layer, [row]: Object.assign([...layer[row] ?? []], { [column]: value }) });

/**
 * @param {number[]} values
 * @param {(index: number) => Place} placeOf
 */
export function layerOf(values, placeOf) {
  /** @type {Layer} */
  const layer = {};
  values.forEach((value, index) => {
    const [row, column] = placeOf(index);
    (layer[row] ??= [])[column] = value;
  });
  return layer;
}

/**
 * @param {Reading} reading
 * @param {GameChoice} usual
 * @returns {Draft}
 */
export function draftOf({ question, puzzle }, usual) {
  const { game, board, coords = "xy", press = "", wrap = false, pattern = "", inside = false } = question;
  const { width, height, buttons = 0, graph, names, states } = puzzle;
  const wires = togglesOf(puzzle.rule) ?? [];
  /** @type {(values: number[], placeOf?: typeof placeOfBulb) => Layer} */
  const layer = (values, placeOf = placeOfBulb) => layerOf(values, index => placeOf(puzzle, index));
  const stated = /^[a-z]/.test(question.goal ?? "") ? question.goal ?? "" : CUSTOM;
  // A press rule allows only one goal, which therefore should not outlast it.
  const goal = puzzle.press !== "any" && usual.goal || stated;
  const drawn = goal === CUSTOM ? statesOf(question.goal || puzzle.goal) : [];
  const frame = frameOf(puzzle);
  /** @type {number[]} */
  const locks = [];
  for (const at of question.locked ?? []) locks[frame.pressAt(frame.cellAt(typeof at === "number" ? [at, 1] : at)) ?? 0] = 1;
  return {
    game, coords, states, wrap, pattern, inside, width, height, buttons, others: {},
    press: unlessUsual(press, usual.press), goal: unlessUsual(goal, usual.goal),
    start: layer(statesOf(puzzle.start)), target: layer(drawn.map(state => state < ANY ? state : 0)),
    free: layer(drawn.map(state => Number(state === ANY))),
    locked: layer(locks, placeOfPress), costs: layer(puzzle.costs ?? [], placeOfPress),
    wires, text: graph || names || game === "flip" ? { board, width, height, graph, names, wires } : null,
  };
}

/**
 * Goes to another game, as that was left.
 * @param {Draft} draft
 * @param {GameChoice} from
 * @param {GameChoice} to
 * @returns {Draft}
 */
export function withGame(draft, from, to) {
  const [left, entered] = [from, to].map(({ game, sample }) => sample ? game : "grid");
  const { [entered]: kept, ...others } = { ...draft.others, [left]: { ...draft, others: {} } };
  return { ...kept ?? (to.sample ? draftOf(to.sample, to) : BLANK_DRAFT), game: to.game, coords: draft.coords, others };
}

/**
 * Takes from another draft the fields of a question that a text gave, or else all but the other games.
 * @param {Draft} draft
 * @param {Draft} read
 * @param {string[]} [gives]
 * @returns {Draft}
 */
export function withGiven(draft, read, gives) {
  if (!gives) return { ...read, others: draft.others };
  const fields = gives.flatMap(field => DRAFT_FIELDS.get(field) ?? [field]);
  return { ...draft, ...Object.fromEntries(Object.entries(read).filter(([field]) => fields.includes(field))) };
}
