// Starts a saved page, which holds its puzzle and perhaps an answer.

import { element, onClicks } from "./player/dom.js";
import { Page, recall, rememberAcrossReloads } from "./player/page.js";
/** @import { Answer, Puzzle } from "./player/types.js" */

function startSaved() {
  /** @type {{puzzle: Puzzle, answer: Answer | null, level: boolean}} */
  const { puzzle, answer, level } = JSON.parse(element("setup").textContent);
  const page = new Page(puzzle);
  page.setAnswer(answer ?? undefined);
  element("tabs").hidden = !answer;
  onClicks({ play: () => page.open(page.play), watch: () => page.open(page.watch) });
  const kept = recall();
  const memory = kept?.puzzle === page.identity() ? kept : undefined;
  rememberAcrossReloads(() => page.memory());
  if (memory) page.restore(memory);
  const watching = memory ? memory.mode === page.watch.name : answer && !level; // a level is there to be played
  page.open(watching ? page.watch : page.play);
  document.body.classList.remove("loading");
  return { page };
}

export const saved = startSaved();
