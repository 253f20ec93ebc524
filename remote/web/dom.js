// Small helpers for the page's own elements.

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`index.html has no #${id}`);
  return element;
}

/** @param {string} selector */
export function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/** Skips an unchanged text, which would cost a layout. @param {string} id @param {string} text */
export function setText(id, text) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

/** Sets a result's lines, and enlarges the first if it is the stars. @param {string} id @param {string} text */
export function setSummary(id, text) {
  setText(id, text);
  byId(id).classList.toggle("starred", /^[★☆]/.test(text));
}

/** Every browser on an iPhone or iPad is Safari inside; an iPad calls itself a Mac. */
export const isApple =
  /iPhone|iPad|iPod/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);

/** An app's own browser shows the certificate warning with no way past it. */
export const APP_BROWSER = /\bLine\//.test(navigator.userAgent) ? "line"
  : /FBA[NV]|Instagram|MicroMessenger|KAKAOTALK|musical_ly|Snapchat|; wv\)/.test(navigator.userAgent) ? "other" : "";

let holdTimer = 0;

/** The second of a double tap would hit whatever has taken the first one's place. */
export function holdTaps() {
  document.body.classList.add("settling");
  clearTimeout(holdTimer);
  holdTimer = setTimeout(() => document.body.classList.remove("settling"), 500);
}
