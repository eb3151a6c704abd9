// Hints from an answer that is known already.
//
// Free presses commute, and as many of one press as there are states do nothing. So from any position the goal is
// reached by the answer's presses less the player's, counted modulo the states. If the player has made no press more
// often than the answer does, the rest of a shortest answer is shortest too: a shorter rest would shorten the whole.
// Where the order matters, the same holds as long as the player has followed the answer step by step.
//
// Every other solution differs from that one by a quiet pattern. If the answer lists those, they are all tried.

import { statesOf } from "./frame.js";
/** @import { Game } from "./game.js" */
/** @import { Answer, Point } from "./types.js" */

/**
 * @typedef {object} Route An answer for the position after some moves.
 * @property {Point[]} after
 * @property {Answer} answer
 */

/**
 * @typedef {object} Hint
 * @property {Point} press
 * @property {number} steps How many are left, this one included.
 * @property {number} cost
 * @property {boolean} onRoute The player has made no press that the route does not.
 * @property {boolean} shortest It is proven that nothing costs less.
 * @property {boolean} solves It leads to the goal, and not only near it.
 */

/**
 * @param {Game} game
 * @param {Route} route
 * @param {Point[]} moves
 * @returns {Hint | undefined}
 */
export function hintFrom(game, route, moves) {
  const rest = game.free ? restInAnyOrder(game, route, moves) : restInOrder(route, moves);
  if (!rest) return undefined;
  const solves = route.answer.kind === "solution";
  const least = route.answer.quiet !== undefined || rest.steps === 1 && !game.puzzle.costs || rest.onRoute && route.answer.proven;
  return { ...rest, solves, shortest: solves && least };
}

/**
 * @param {Game} game
 * @param {Route} route
 * @param {Point[]} moves
 */
function restInAnyOrder({ frame, puzzle: { states, costs } }, { after, answer }, moves) {
  /** @param {Point} point */
  const indexOf = point => frame.pressAt(frame.cellAt(point)) ?? 0;
  let left = new Int32Array(frame.width * frame.height);
  const planned = [...answer.presses, ...after];
  for (const point of planned) left[indexOf(point)]++;
  for (const point of moves) left[indexOf(point)]--;
  left = left.map(count => (count % states + states) % states);
  if (answer.quiet) left = cheapestOf(left, answer.quiet, states, costs);

  const next = [...planned, ...moves].map(indexOf).find(press => left[press] > 0) ?? left.findIndex(count => count > 0);
  if (next < 0) return undefined;
  const steps = left.reduce((sum, count) => sum + count, 0);
  const cost = left.reduce((sum, count, press) => sum + count * (costs?.[press] ?? 1), 0);
  for (const point of answer.presses) left[indexOf(point)]--;
  return { press: frame.pointOf(frame.cellOfPress(next)), steps, cost, onRoute: left.every(count => count <= 0) };
}

/**
 * Tries every sum of quiet patterns on a solution. Among the cheapest it takes the shortest, so that hints come to an end.
 * @param {Int32Array<ArrayBuffer>} counts How often each press is made.
 * @param {string[]} quiet
 * @param {number} states
 * @param {number[]} [costs]
 */
function cheapestOf(counts, quiet, states, costs) {
  const patterns = quiet.map(digits => statesOf(digits).flatMap((amount, press) => amount ? [{ amount, press }] : []));
  let cost = 0, steps = 0; // beyond those of the solution as it was given
  let best = { cost, steps, counts: counts.slice() };
  /** @param {number} from */
  const visit = from => {
    if (cost < best.cost || cost === best.cost && steps < best.steps) best = { cost, steps, counts: counts.slice() };
    for (let i = from; i < patterns.length; i++) {
      for (let times = 1; times <= states; times++) { // the last time takes it back
        for (const { amount, press } of patterns[i]) {
          const change = counts[press] + amount < states ? amount : amount - states;
          counts[press] += change;
          steps += change;
          cost += costs ? change * costs[press] : change;
        }
        if (times < states) visit(i + 1);
      }
    }
  };
  visit(0);
  return best.counts;
}

/**
 * @param {Route} route
 * @param {Point[]} moves
 */
function restInOrder({ after, answer }, moves) {
  const planned = [...after, ...answer.presses];
  const followed = moves.length >= after.length && sharedSteps(planned, moves) === moves.length;
  const steps = planned.length - moves.length;
  return followed && steps > 0 ? { press: planned[moves.length], steps, cost: steps, onRoute: true } : undefined;
}

/**
 * Counts the moves that are the first steps of a plan.
 * @param {Point[]} planned
 * @param {Point[]} moves
 */
export function sharedSteps(planned, moves) {
  const astray = moves.findIndex(([x, y], i) => x !== planned[i]?.[0] || y !== planned[i]?.[1]);
  return astray < 0 ? moves.length : astray;
}
