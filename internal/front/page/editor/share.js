// Copying the board, the answer, the command line and the link.

import { element, enable, onClicks, setText } from "../player/dom.js";
import { frameOf } from "../player/numbered.js";
import { linkTo } from "./link.js";
/** @import { Page } from "../player/page.js" */
/** @import { Desk } from "./desk.js" */
/** @import { SearchMode } from "./search.js" */

/** Milliseconds for which a button says that it has copied. */
const COPIED_TIME = 1500;

/**
 * @param {Desk} desk
 * @param {SearchMode} search
 */
export function offerCopies(desk, search) {
  const { page } = desk;
  // A closest state takes no costs.
  const command = () => `relight ${search.job} ${desk.reading.flags}`.replace(/(^relight closest.*?) --costs \S+/, "$1");
  /** @type {Record<string, () => string>} */
  const texts = {
    copyBoard: () => desk.reading.text,
    copyAnswer: () => answerAsText(page),
    copyCommand: command,
    copyLink: () => linkTo(desk.reading.question),
  };
  /** @param {string} id */
  const offered = id => !desk.fault && (id !== "copyAnswer" || page.answer !== undefined);
  for (const [id, text] of Object.entries(texts)) {
    onClicks({
      [id]: async () => {
        await desk.ready();
        if (offered(id)) copy(element(id), text());
      },
    });
  }
  onClicks({ closeCopy: () => element("copyDialog", HTMLDialogElement).close() });
  page.listeners.push(() => {
    setText("command", command());
    for (const id of Object.keys(texts)) enable(id, offered(id));
  });
}

/**
 * Writes the presses as the command line does, or else why there are none.
 * @param {Page} page
 */
function answerAsText({ answer, puzzle }) {
  if (answer?.kind === "unsolvable" || answer?.kind === "unknown") return `${answer.headline}. ${answer.reason}`;
  const frame = frameOf(puzzle);
  return `[${answer?.presses.map(point => puzzle.names?.listed[point[0] - 1] ?? frame.nameOf(point)).join(",")}]`;
}

/**
 * @param {HTMLElement} button
 * @param {string} text
 */
async function copy(button, text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // It may be forbidden, and a host without https has no clipboard at all. If the older way fails too, the text stays selected.
    const dialog = element("copyDialog", HTMLDialogElement);
    const field = element("toCopy", HTMLTextAreaElement);
    field.value = text;
    dialog.showModal();
    field.select();
    if (!document.execCommand("copy")) return;
    dialog.close();
  }
  button.dataset.outcome = "Copied";
  setText("copied", `${button.textContent}: Copied`);
  setTimeout(() => {
    delete button.dataset.outcome;
    setText("copied", "");
  }, COPIED_TIME);
}
