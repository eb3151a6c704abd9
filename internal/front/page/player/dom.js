// Small helpers for the document. Text is always set as text, never as markup.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {T} */ (found);
}

/**
 * Leaves the same text alone, so that a screen reader does not repeat it and a selection survives.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} text
 */
export function withText(tag, text) {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

/**
 * A button that is really disabled would drop the keyboard's focus, so it is only marked.
 * @param {string} id
 * @param {boolean} enabled
 */
export function enable(id, enabled) {
  element(id).setAttribute("aria-disabled", String(!enabled));
}

/**
 * @param {string} id
 * @param {boolean} pressed
 */
export function setPressed(id, pressed) {
  element(id).setAttribute("aria-pressed", String(pressed));
}

/** @param {Record<string, () => unknown>} actions By the id of their button. */
export function onClicks(actions) {
  for (const [id, action] of Object.entries(actions)) {
    element(id).addEventListener("click", () => {
      if (element(id).getAttribute("aria-disabled") !== "true") action();
    });
  }
}

/**
 * @param {number} n
 * @param {string} noun
 */
export const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
