// What puzzle.go and answer.go send, and what the parts of the page hand each other.

/** @import { Frame } from "./frame.js" */

/** @typedef {[x: number, y: number]} Point The column and the row, from (1,1) at the bottom left. */
/** @typedef {[right: number, down: number]} Offset */
/** @typedef {number[][]} Toggles For each press, the indices of its bulbs. */

/**
 * @typedef {{kind: "rowColumn"} | {kind: "infinite"} | {kind: "stencil", offsets?: Offset[], wrap?: boolean} |
 *   {kind: "wiring", toggles: Toggles}} Rule
 */

/**
 * How many bulbs and presses there are, and how they lie. A grid has none of the last four.
 * @typedef {object} Shape
 * @property {number} width Without a grid, the number of bulbs.
 * @property {number} height
 * @property {boolean} fromTop Points are shown as (row,column) from the top left.
 * @property {number} [buttons] How many there are.
 * @property {boolean} [lines] Each row and each column has a button.
 * @property {Graph} [graph]
 * @property {Names} [names]
 */

/** @typedef {{bulbs: string[], presses: string[], listed: string[]}} Names The last are the presses as they stand in a list. */

/**
 * @typedef {object} Graph Where its vertices are drawn, in the order of the puzzle.
 * @property {number} width
 * @property {number} height
 * @property {{number: number, cell: number}[]} vertices
 * @property {boolean} wires The edges are few enough to be drawn all at once.
 */

/** @typedef {Shape & Rules} Puzzle */

/**
 * @typedef {object} Rules
 * @property {string} name
 * @property {{topic: string, text: string}[]} words The rule and the goal, for people.
 * @property {number} states
 * @property {string} start A digit for each bulb and _ for each hole, with / between rows.
 * @property {string} goal The same with ? for any state, or "" if the bulbs need only be alike.
 * @property {Point[]} [outside] On the infinite grid, the wrong lights that lie outside the start.
 * @property {number[]} [barred] The indices of the presses that are locked, or whose pattern is not inside the board.
 * @property {number[]} [costs] For each press.
 * @property {"any" | "off" | "on"} press
 * @property {Rule} rule
 */

/**
 * @typedef {object} Answer
 * @property {"solution" | "closest" | "unsolvable" | "unknown"} kind
 * @property {Point[]} presses
 * @property {number} cost That of the presses or, for a closest state, the number of wrong bulbs.
 * @property {number} lowerBound
 * @property {boolean} proven Nothing does better.
 * @property {string} headline
 * @property {string} standing How much is proven, in a few words.
 * @property {string} reason
 * @property {string} witness A digit for each cell of the start: its weight in the proof. It may be "".
 * @property {number} [better] A lower cost, which other presses are known to have.
 * @property {string[]} [quiet] Press sets, with a digit for each press, whose sums are all the differences between solutions.
 */

/**
 * A board and its marks, as it is drawn. A cell is an index into the frame, in reading order.
 * @typedef {object} Picture
 * @property {Frame} frame
 * @property {number} states
 * @property {Uint8Array} cells
 * @property {Uint8Array} [goal] Given if it has to be seen to be known.
 * @property {Int32Array} [toPress] For each cell, its next step; with more than two states, its presses to come.
 * @property {number} [next] The cell to press now.
 * @property {number} [last] The cell that was just pressed.
 * @property {number} [chosen] The button whose wires are being drawn, or the cell that is looked at.
 * @property {number} [origin] The press that is pointed at, or was just made.
 * @property {number[]} [reach] The cells that it changes.
 * @property {Toggles} [wiring]
 * @property {Set<number>} [barred] The cells that may not be pressed.
 * @property {number[]} [costs] For each press.
 * @property {number[]} [staysWrong]
 * @property {Uint8Array} [witness]
 * @property {number[]} [inSight] A cell that the zoom follows, and perhaps another to show if both fit.
 */

/**
 * @typedef {object} Status
 * @property {string} text
 * @property {"good" | "bad" | "hint"} [tone]
 * @property {string} [cheer] If given, the puzzle is solved, and this goes on the banner.
 * @property {boolean} [hurried] It changes too often to be read aloud.
 * @property {() => void} [retry] If given, a button beside the text offers it.
 */

/**
 * One way to use the board. Elements whose data-mode lists its name are shown with it.
 * @typedef {object} Mode
 * @property {string} name
 * @property {string} tab The id of the tab under which it stands.
 * @property {() => Picture} picture
 * @property {() => Status} refresh Brings the mode's own controls up to date.
 * @property {Record<string, () => void>} keys
 * @property {(cell: number, again: boolean) => void} [pick] A click, a tap or Enter; again is a double click.
 * @property {(cell: number, first: boolean) => void} [paint] A drag passes over a cell.
 * @property {() => void} [lift] The drag ends.
 * @property {() => void} [takeBack] The drag turns out to be a gesture, which must change nothing.
 * @property {() => void} [leave]
 * @property {(key: string) => boolean} [takesConfirm] It may deal with Enter or Space, which would otherwise pick.
 */
