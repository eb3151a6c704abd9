// Pasting a board as text, with any error shown where it is.

import { element, onClicks, setText, withText } from "../player/dom.js";
import { LOADING } from "./client.js";
import { isLink, questionInLink } from "./link.js";
/** @import { Question, Reading, Refusal } from "./client.js" */
/** @import { Desk } from "./desk.js" */
/** @import { EditMode } from "./edit.js" */

/** How many characters of a faulty line are shown on each side of the fault. */
const EXCERPT = 18;

/** What each game reads. Those that are missing read a grid. */
const PASTE_HELP = new Map(Object.entries({
  graph: "A pair of vertices on each line, with or without the e. With an a instead, only the first reaches the second.",
  buttons: "The goal in square brackets, with # for on, and then the bulbs of each button. This form counts them from 0.",
  matrix: "A row for each bulb, with a column for each button. Matrix Market and alist are read too.",
  flip: "A game ID, a seed or a saved game of Simon Tatham's Flip.",
}));
const GRID_HELP = "Rows of 0 and 1 or of . and #, cells from a spreadsheet, or nested lists. Write _ for a hole.";

export class PasteDialog {
  dialog = element("pasteDialog", HTMLDialogElement);
  text = element("pasted", HTMLTextAreaElement);
  game = element("pastedGame", HTMLSelectElement);
  states = element("pastedStates", HTMLSelectElement);
  sized = element("sized", HTMLInputElement);
  on = element("onChars", HTMLInputElement);
  /** The text that the dialog put in, as an example of the form. */
  example = "";
  /** Counts the times that the dialog was opened or asked to read, so that a reply which has been overtaken is dropped. */
  turns = 0;

  /**
   * @param {Desk} desk
   * @param {EditMode} edit
   */
  constructor(desk, edit) {
    this.desk = desk;
    this.edit = edit;
    for (const [list, id] of /** @type {const} */ ([[this.game, "game"], [this.states, "states"]])) {
      list.append(...[...element(id).children].map(option => option.cloneNode(true)));
    }
    onClicks({ paste: () => this.open(), cancelPaste: () => this.dialog.close(), readPasted: () => this.read() });
    this.dialog.addEventListener("keydown", event => {
      const chord = event.ctrlKey || event.metaKey;
      if (event.key === "Enter" && (chord || event.target instanceof HTMLInputElement)) {
        event.preventDefault();
        this.read();
      }
    });
    this.game.addEventListener("change", () => this.showGame(this.text.value === this.example));
    addEventListener("paste", event => this.pasteOnPage(event));
  }

  /** @param {ClipboardEvent} event */
  pasteOnPage(event) {
    const typing = event.target instanceof Element && event.target.closest("input, textarea, dialog");
    if (typing || this.desk.page.mode !== this.edit) return;
    event.preventDefault();
    this.open();
    this.text.value = event.clipboardData?.getData("text") ?? "";
    this.read();
  }

  /** Nothing is left from the last time, as it would change how this text is read. */
  async open() {
    const { desk, desk: { reading } } = this;
    const turn = ++this.turns;
    this.game.value = desk.draft.game;
    this.on.value = "";
    this.sized.checked = false;
    this.showGame(true);
    this.dialog.showModal();
    this.text.select();
    this.text.scrollTo(0, 0);
    // The example is the solver's spelling of the puzzle, which may lack the latest change.
    await desk.ready();
    if (desk.reading === reading || !this.awaits(turn) || this.text.value !== this.example) return;
    this.showGame(true);
    this.text.select();
  }

  /** @param {number} turn */
  awaits(turn) {
    return this.dialog.open && turn === this.turns;
  }

  /** @param {boolean} withExample */
  showGame(withExample) {
    const { desk } = this;
    const game = this.game.value;
    const sheet = desk.sheetOf(desk.draftFor(game));
    const { sample } = sheet.choice;
    const own = game === desk.reading.question.game ? desk.reading : sample;
    const rows = (own?.question.board ?? (game === "flip" ? "" : sheet.question().start ?? "")).split("/");
    // On a line of its own, so short a row could be taken for a header that counts the others.
    this.example = rows.join(rows[0].length <= String(rows.length).length ? "/" : "\n");
    if (withExample) this.text.value = this.example;
    this.states.value = String(sheet.states);
    element("sizedField").hidden = sample !== undefined;
    this.sized.checked &&= !sample;
    setText("sizedLabel", `It is ${sheet.shape.width}×${sheet.shape.height}, wherever the lines break`);
    setText("pasteHelp", `${PASTE_HELP.get(game) ?? GRID_HELP} A link or a puzzle in JSON will do too.`);
    this.showFault(undefined);
  }

  async read() {
    const { desk } = this;
    const board = this.text.value;
    const turn = ++this.turns;
    this.showFault(undefined);
    if (desk.solver.transport.loading) setText("pasteWait", LOADING);
    try {
      if (isLink(board.trim())) await this.load(questionInLink(board.trim()), reading => desk.adopt(reading));
      else await this.readText(board);
      if (!this.awaits(turn)) return;
      this.edit.brush = "bulbs";
      this.dialog.close();
      scrollTo(0, 0);
      desk.page.update();
    } catch (error) {
      if (this.awaits(turn)) this.showFault(/** @type {Refusal} */ (error));
    }
  }

  /**
   * The solver may take long to load, and the user may cancel meanwhile.
   * @param {Question} question
   * @param {(reading: Reading) => void} take
   */
  load(question, take) {
    const turn = this.turns;
    return this.desk.load("read", question, reading => this.awaits(turn) && take(reading));
  }

  /** @param {string} board */
  readText(board) {
    const { desk } = this;
    const game = this.game.value;
    const states = Number(this.states.value);
    const { draft: { coords, width, height }, press, free, goal, ...sheet } = desk.sheetOf(desk.draftFor(game));
    if (board === this.example && game === desk.draft.game && states === sheet.states && !this.on.value) return undefined;
    const size = this.sized.checked ? `${width}x${height}` : undefined;
    const question = { game, board, states, coords, press, goal: free ? "" : goal, size, on: this.on.value.trim() };
    // The brackets of a line of buttons hold only on and off. Left as they were, they must not replace a richer goal.
    const brackets = [board, this.example].map(text => /^\[.*?\]/.exec(text)?.[0]);
    const keepsGoal = game === desk.draft.game && brackets[0] !== undefined && brackets[0] === brackets[1];
    return this.load(question, reading => {
      const gives = reading.gives?.filter(field => !keepsGoal || field !== "goal");
      desk.adopt(reading, gives && (states === sheet.states && reading.question.game === game ? gives : [...gives, "states"]));
    });
  }

  /** @param {Refusal | undefined} refusal */
  showFault(refusal) {
    setText("pasteWait", "");
    setText("pasteFault", refusal?.message ?? "");
    this.text.setAttribute("aria-invalid", String(refusal !== undefined));
    element("excerpt").hidden = !refusal?.line;
    if (refusal?.line && refusal.column) this.markFault(refusal.line, refusal.column);
    if (refusal) element("pasteFault").scrollIntoView({ block: "nearest" }); // a phone on its side has no room for all
  }

  /**
   * @param {number} line
   * @param {number} column
   */
  markFault(line, column) {
    const lines = this.text.value.split("\n");
    const characters = [...lines[line - 1] ?? ""];
    const at = column - 1;
    /** @type {(from: number, to: number) => string} */
    const part = (from, to) => characters.slice(Math.max(from, 0), to).join("");
    const culprit = part(at, at + 1);
    const marked = withText("mark", culprit || " ");
    element("excerpt").replaceChildren(part(at - EXCERPT, at), marked, part(at + 1, at + EXCERPT));
    const start = [...lines.slice(0, line - 1), part(0, at)].join("\n").length;
    this.text.focus();
    this.text.setSelectionRange(start, start + culprit.length);
  }
}
