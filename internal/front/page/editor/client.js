// Asking for a job to be done. The types are those of package jobs.

/** @import { Answer, Point, Puzzle, Toggles } from "../player/types.js" */

/**
 * @typedef {object} Question A puzzle as the command line would be given it.
 * @property {string} game
 * @property {string} [board] In any form that the game reads.
 * @property {number} [states]
 * @property {string} [press]
 * @property {string} [goal] A name, or rows.
 * @property {boolean} [wrap]
 * @property {string} [pattern]
 * @property {boolean} [inside]
 * @property {number[]} [costs]
 * @property {(Point | number)[]} [locked]
 * @property {string} [coords]
 * @property {string} [start] The rows as they were drawn. Beside them, a board gives only its wiring.
 * @property {Toggles} [wires] A wiring that was drawn.
 * @property {string} [on]
 * @property {string} [size] As in "5x3".
 */

/**
 * @typedef {object} Reading What the solver makes of a question.
 * @property {Question & {board: string}} question The same, plainly spelt. It leaves out the texts that are empty.
 * @property {Puzzle} puzzle
 * @property {string} flags Those of the command line.
 * @property {string} text What to paste to get the puzzle again.
 * @property {string[]} [gives] The fields that the text gave, unless it was a whole puzzle.
 * @property {string[]} [notes] What was skipped.
 */

/**
 * @typedef {object} GameChoice A game, its usual press rule and goal, and the options that it takes.
 * @property {string} game
 * @property {string} name
 * @property {string} press
 * @property {string} goal
 * @property {Partial<Record<string, true>>} takes
 * @property {Reading} [sample] Given if the game has no grid.
 */

/**
 * @typedef {object} Setup
 * @property {Reading} first
 * @property {boolean} given The first puzzle is the user's own.
 * @property {GameChoice[]} games
 * @property {Reading[]} examples
 * @property {number} maxBulbs
 * @property {number} maxSide
 * @property {number} maxNumbered
 */

/** @typedef {{best: number, lowerBound: number, done: number}} Progress */
/** @typedef {{error: string, line?: number, column?: number, lost?: boolean}} Fault */
/** @typedef {{progress?: Progress, reading?: Reading, answer?: Answer} & Partial<Fault>} JobReport */

/**
 * @typedef {object} Watch How a job is followed.
 * @property {AbortSignal} [stop] Makes a search end with the best that it has.
 * @property {AbortSignal} [abort] Says that nothing more is wanted of it.
 * @property {(progress: Progress) => void} [listen]
 */

/**
 * @typedef {object} Transport A way to the solver.
 * @property {boolean} loading
 * @property {string} lost What to say if it breaks off.
 * @property {(job: string, body: string, watch: Watch) => Promise<JobReport>} carry Returns the last report.
 */

export const LOADING = "Loading the solver…";

/** A request that failed, perhaps at a place in the board's text. */
export class Refusal extends Error {
  /** @param {Fault} fault */
  constructor({ error, line, column, lost }) {
    super(error);
    /** No reply came, so nothing is known to be wrong with the request. */
    this.lost = lost;
    this.line = line;
    this.column = column;
  }
}

export class Solver {
  /** @param {Transport} transport */
  constructor(transport) {
    this.transport = transport;
  }

  /**
   * @param {"read" | "random"} job
   * @param {Question} question
   */
  async read(job, question) {
    return /** @type {Reading} */ ((await this.ask(job, question, {})).reading);
  }

  /**
   * @param {"solve" | "closest" | "hint"} job
   * @param {Question & {moves?: Point[], known?: Answer}} question
   * @param {Watch} watch
   */
  async search(job, question, watch) {
    return /** @type {Answer} */ ((await this.ask(job, question, watch)).answer);
  }

  /**
   * It fails with a Refusal alone.
   * @param {string} job
   * @param {Question} question
   * @param {Watch} watch
   */
  async ask(job, question, watch) {
    /** @type {JobReport} */
    const lost = { error: this.transport.lost, lost: true };
    const report = await this.transport.carry(job, JSON.stringify(question), watch).catch(() => lost);
    const error = watch.abort?.aborted ? "It was called off." : report.error;
    if (error) throw new Refusal({ ...report, error });
    return report;
  }
}
