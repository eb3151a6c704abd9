// The puzzle in the address. Its fields have the names of the command line's flags, and follow a #, so that no
// limit on a request's headers applies to them.

import { Refusal } from "./client.js";
/** @import { Point } from "../player/types.js" */
/** @import { Question } from "./client.js" */

const YES_OR_NO = /^(true|false|1|0|)$/;

/** The form of each field. The solver checks those that may hold any text. */
const LINK_FIELDS = new Map(Object.entries({
  game: /^/, board: /^/, start: /^/, goal: /^/, press: /^/, pattern: /^/,
  states: /^\d{1,2}$/, wrap: YES_OR_NO, inside: YES_OR_NO, coords: /^(xy|rc)$/, size: /^\d+x\d+$/,
  costs: /^\d{1,7}(,\d{1,7})*$/, locked: /^\d{1,7}(,\d{1,7})*$|^\(\d{1,7},\d{1,7}\)(,\(\d{1,7},\d{1,7}\))*$/,
}));

/** @param {Question} question */
export function linkTo({ game, board, start, states = 2, press, goal, wrap, pattern, inside, costs, locked, coords, size }) {
  const fields = {
    game, states: states > 2 && states, press, goal, wrap, pattern, inside, costs,
    locked: locked?.map(at => typeof at === "number" ? at : `(${at})`), coords: coords === "rc" && coords, size, start, board,
  };
  // encodeURI leaves the / between rows readable, but also three signs that a name may hold.
  const given = Object.entries(fields).filter(([, value]) => value)
    .map(([name, value]) => `${name}=${encodeURI(String(value)).replace(/[#&+]/g, encodeURIComponent)}`);
  return `${location.href.split("#")[0]}#${given.join("&")}`;
}

/** @param {Question} question */
export function showInAddress(question) {
  try {
    history.replaceState(null, "", linkTo(question));
  } catch {
    // A browser may refuse a very long address, or too many changes in a row. The page works without it.
  }
}

/**
 * Refuses what it does not understand, as skipping that would open another puzzle than the one that was meant.
 * @param {string} link
 * @returns {Question}
 */
export function questionInLink(link) {
  const fields = new URLSearchParams(link.slice(link.indexOf("#") + 1));
  for (const [name, value] of fields) {
    const form = LINK_FIELDS.get(name);
    if (!form) throw new Refusal({ error: `Its fields are ${[...LINK_FIELDS.keys()].join(", ")}; not "${name}".` });
    if (!form.test(value)) throw new Refusal({ error: `Its field ${name} cannot be "${value}".` });
  }
  /** @param {string} name */
  const text = name => fields.get(name) ?? "";
  /** @param {string} name */
  const isOn = name => fields.has(name) && !["false", "0"].includes(text(name));
  return {
    game: text("game"), board: text("board"), states: Number(text("states")), press: text("press"), goal: text("goal"),
    wrap: isOn("wrap"), inside: isOn("inside"), pattern: text("pattern"), coords: text("coords"), start: text("start"),
    size: fields.get("size") ?? undefined, costs: fields.get("costs")?.split(",").map(Number),
    locked: fields.get("locked")?.match(/\(.*?\)|\d+/g)?.map(pressIn),
  };
}

/**
 * @param {string} text A number, or a pair as in "(2,3)".
 * @returns {Point | number}
 */
function pressIn(text) {
  const [x, y] = text.replace(/[()]/g, "").split(",").map(Number);
  return y === undefined ? x : [x, y];
}

/** @param {string} text */
export const isLink = text => /^\S*#(\S*&)?board=\S*$/.test(text);
