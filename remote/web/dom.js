// Helpers for the page's elements.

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

/** Skips unchanged text, to save a layout. @param {string} id @param {string} text */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Enlarges a first line of stars. @param {string} id @param {string} text */
export function setSummary(id, text) {
  setText(id, text);
  byId(id).classList.toggle("starred", /^[★☆]/.test(text));
}

/** Every iOS browser is Safari inside; an iPad calls itself a Mac. */
export const isApple =
  /iPhone|iPad|iPod/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);

/** An app's own browser has no way past the certificate warning. */
export const APP_BROWSER = /\bLine\//.test(navigator.userAgent) ? "line"
  : /FBA[NV]|Instagram|MicroMessenger|KAKAOTALK|musical_ly|Snapchat|; wv\)/.test(navigator.userAgent) ? "other" : "";

let holdTimer = 0;

/** A double tap's second would hit whatever replaced its target. */
export function holdTaps() {
  document.body.classList.add("settling");
  clearTimeout(holdTimer);
  holdTimer = setTimeout(() => document.body.classList.remove("settling"), 500);
}
