// Building the pages. Whatever is passed in here becomes text, never markup.

import { levelName } from "./words.js";

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  /** @type {Element | null} */
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id} of that type`);
  return /** @type {T} */ (element);
}

/** @typedef {Node | string | false | undefined} Child A missing or false one is left out. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Child[]} children */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) if (child) element.append(child);
  return element;
}

/** Isolated, so that a right-to-left name does not turn its neighbours round. @param {string} name */
export function nameElement(name) {
  return make("bdi", { className: "name" }, name);
}

/** Leaves an unchanged text, and any selection in it, alone. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, number>} */
const holdTimers = new WeakMap();

/** The second of a double tap would hit whatever has taken the first one's place. @param {Element} element */
export function holdTaps(element) {
  element.classList.add("settling");
  clearTimeout(holdTimers.get(element));
  holdTimers.set(element, setTimeout(() => element.classList.remove("settling"), 500));
}

/** @type {WeakMap<Element, string>} */
const builtFrom = new WeakMap();

/**
 * Gives `parent` one child for each item. Only changed items are built again, so that a refresh
 * reloads no picture and takes no button from under a finger.
 * @template Item
 * @param {Element} parent
 * @param {Item[]} items
 * @param {(item: Item) => Element} build
 */
export function showList(parent, items, build) {
  const old = new Map([...parent.children].map((child) => [builtFrom.get(child), child]));
  const children = items.map((item) => {
    const key = JSON.stringify(item);
    const child = old.get(key) ?? build(item);
    old.delete(key);
    builtFrom.set(child, key);
    return child;
  });
  if ([...parent.children].some((child, index) => child !== children[index])) holdTaps(parent);
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/** @param {HTMLSelectElement} select @param {{key: string, name: string}[]} choices @param {string} chosen */
export function showChoices(select, choices, chosen) {
  showList(select, choices, ({ key, name }) => make("option", { value: key }, levelName(name)));
  if (select.value !== chosen) select.value = chosen;
}
