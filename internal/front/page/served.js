// Starts the page that has a solver.

import { LOADING, Solver } from "./editor/client.js";
import { Desk, REMEMBERED } from "./editor/desk.js";
import { EditMode } from "./editor/edit.js";
import { SettingsForm } from "./editor/form.js";
import { linkTo, questionInLink, showInAddress } from "./editor/link.js";
import { PasteDialog } from "./editor/paste.js";
import { SearchMode } from "./editor/search.js";
import { offerCopies } from "./editor/share.js";
import { element, onClicks, setText } from "./player/dom.js";
import { Frame, HOLE, statesOf } from "./player/frame.js";
import { Replay } from "./player/game.js";
import { Page, recall, rememberAcrossReloads } from "./player/page.js";
import { HTTPTransport } from "./transport/http.js";
import { WorkerTransport } from "./transport/worker.js";
/** @import { Refusal, Setup, Transport } from "./editor/client.js" */
/** @import { Work } from "./editor/desk.js" */
/** @import { Draft } from "./editor/draft.js" */
/** @import { Puzzle, Status } from "./player/types.js" */

class ServedPage {
  /** @type {Map<string, Work>} By puzzle, so that a change that is taken back costs neither moves nor answers. */
  works = new Map();
  /** @type {Work & {draft?: Draft, link?: string} | undefined} From before the reload. */
  kept = recall();
  started = false;
  /** Counts the addresses that were followed, so that one which has been overtaken is dropped. */
  turns = 0;

  /**
   * @param {Setup} setup
   * @param {Transport} transport
   */
  constructor(setup, transport) {
    const page = new Page(setup.first.puzzle);
    const desk = new Desk(page, setup, new Solver(transport));
    this.page = page;
    this.desk = desk;
    this.edit = new EditMode(desk);
    this.search = new SearchMode(desk);
    new SettingsForm(desk, this.edit);
    new PasteDialog(desk, this.edit);
    offerCopies(desk, this.search);
    desk.replacePuzzle = puzzle => this.replacePuzzle(puzzle);
    page.play.adviser = (moves, abort) => desk.solver.search("hint", { ...desk.reading.question, moves }, { abort });
    page.listeners.push(() => this.refresh());

    const solve = () => this.onceValid(() => this.search.show(this.search.job));
    this.edit.keys.s = solve;
    page.play.keys.s = solve;
    const play = () => this.onceValid(() => page.open(page.play));
    onClicks({ edit: () => page.open(this.edit), play, watch: solve, solve });
    addEventListener("hashchange", () => this.followLink());
  }

  /**
   * Takes up what was done before the reload. This waits until the address has been opened, or else a solver that
   * cannot be reached would have the blank puzzle remembered in place of the user's.
   * @param {boolean} refused The page is saying what is wrong with the link, and goes on saying it.
   */
  start(refused) {
    const { page, desk, kept } = this;
    this.started = true;
    desk.earlier = [];
    rememberAcrossReloads(() => ({ ...this.work(), draft: desk.draft, link: linkTo(desk.reading.question) }));
    if (!kept) return;
    if (kept.puzzle !== page.identity()) return void this.works.set(kept.puzzle, kept); // the user may yet go back to it
    this.resume(kept);
    if (kept.draft) { // it has what was set aside, and the other games
      desk.draft = { ...kept.draft, coords: desk.draft.coords };
      desk.submit();
    }
    if (!refused) page.open([this.edit, page.play, page.watch].find(mode => mode.name === kept.mode) ?? page.mode);
  }

  /** @returns {Work} */
  work() {
    return { ...this.page.memory(), answers: this.search.answers, job: this.search.job };
  }

  /** @param {Work} work */
  resume(work) {
    const { page, search } = this;
    search.answers = work.answers ?? {};
    search.job = work.job && search.answers[work.job] ? work.job : "solve";
    page.setAnswer(search.answers[search.job]);
    page.restore(work);
  }

  /** @param {Puzzle} puzzle */
  replacePuzzle(puzzle) {
    const { page, works } = this;
    const work = this.work();
    works.delete(work.puzzle);
    if (work.moves.length + work.shelved.length > 0 || page.answer) works.set(work.puzzle, work);
    if (works.size > REMEMBERED) works.delete([...works.keys()][0]);
    this.search.forget();
    page.setPuzzle(puzzle);
    const earlier = works.get(page.identity());
    if (earlier) this.resume(earlier);
    if (page.mode.tab === page.watch.tab) page.open(this.edit); // what it shows was about the old puzzle
  }

  /** Opens the puzzle in the address, or else puts the present one there. */
  async followLink() {
    const { page, desk } = this;
    const turn = ++this.turns;
    const linked = location.hash.includes("=");
    /** @type {Refusal | undefined} */
    const refusal = linked ? await this.readLink(turn).catch(error => error) : undefined;
    if (turn !== this.turns) return;
    const retry = refusal?.lost ? () => this.followLink() : undefined;
    if (refusal?.lost && !this.started) {
      return this.preview({ text: `${refusal.message} The puzzle and its moves are kept.`, tone: "bad", retry });
    }
    document.body.className = "";
    desk.notice = undefined;
    if (!linked) showInAddress(desk.reading.question);
    if (linked || !this.started) page.open(!refusal && (linked || desk.setup.given) ? page.play : this.edit);
    if (refusal) desk.complain(`The link cannot be opened. ${refusal.message}`, retry);
    if (!this.started) this.start(refusal !== undefined);
    page.update();
  }

  /**
   * Returns or throws the reason, if the puzzle in the address does not become the page's.
   * @param {number} turn
   */
  async readLink(turn) {
    const { desk } = this;
    const reading = desk.load("read", questionInLink(location.hash), read => turn === this.turns && desk.adopt(read));
    if (desk.solver.transport.loading || this.page.retry) this.preview({ text: LOADING });
    await reading;
    await desk.ready();
    return desk.fault;
  }

  /**
   * Shows a link that the solver has not read yet: the position from before the reload, or its bulbs if they are plain rows.
   * Nothing can be changed meanwhile.
   * @param {Status} status
   */
  preview(status) {
    const { page, kept } = this;
    const { game, board = "", states, coords } = questionInLink(location.hash);
    const rows = board.split("/");
    const cells = statesOf(board);
    const frame = new Frame({ width: rows[0].length, height: rows.length, fromTop: coords === "rc" });
    const drawable = !this.desk.gameChoice(game).sample && /^[\d_/]+$/.test(board) &&
      rows.every(row => row.length === frame.width) && cells.every(state => state === HOLE || state < Math.max(states ?? 0, 2));
    if (!this.started && kept?.link === location.href) {
      const replay = new Replay({ ...JSON.parse(kept.puzzle), fromTop: frame.fromTop }, kept.moves);
      replay.goTo(Infinity);
      page.board.show(replay.picture());
    } else if (drawable) {
      page.board.show({ frame, states: Math.max(states ?? 0, 2), cells: frame.spread(cells) });
    }
    page.showStatus(status);
    document.body.className = "previewing";
  }

  /**
   * Waits until the solver has read the latest change, and goes on only if it is a puzzle.
   * @param {() => void} action
   */
  async onceValid(action) {
    const { desk } = this;
    if (desk.fault) desk.submit(); // the solver may be back
    if (desk.solver.transport.loading) this.page.showStatus({ text: LOADING });
    if (!await desk.ready()) return this.page.open(this.edit); // it says what is wrong
    showInAddress(desk.reading.question); // it may still hold a link that was refused
    action();
  }

  refresh() {
    const { name } = this.page.puzzle;
    setText("subtitle", name);
    document.title = `${name} · relight`;
  }
}

export const served = new ServedPage(JSON.parse(element("setup").textContent),
  element("setup").dataset.version ? new WorkerTransport() : new HTTPTransport());
served.followLink();
