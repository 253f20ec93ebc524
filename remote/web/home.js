// The game's own menu of levels and settings. It is fetched only once the game offers one.

import { byId, holdTaps, setText } from "./dom.js";

document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: "home.css" }));

let shown = "";
/** The host and her words, which go in the menu or on the result's card. */
const host = Object.assign(document.createElement("p"), { id: "speech" });

/** @typedef {import("./wire.js").Status["menu"]} Menu */

/** @param {"button" | "li"} tag @param {Menu["rows"][number]} row */
function rowElement(tag, { label, detail, picture }) {
  const element = document.createElement(tag);
  if (/^[\w-]+(\/\d+)?\.png$/.test(picture)) element.append(Object.assign(new Image(), { src: picture, alt: "" }));
  for (const [part, text] of [["b", label], ["small", detail]]) {
    element.append(Object.assign(document.createElement(part), { textContent: text }));
  }
  element.className = element.querySelector("img") ? "tile" : "";
  return element;
}

/** @param {Menu} menu @param {Menu["rows"]} cards @param {string} speech @param {import("./controls.js").Controls} controls */
export function showMenu(menu, cards, speech, controls) {
  const state = JSON.stringify([menu, cards, speech]);
  if (state === shown) return;
  const keepsPlace = byId("home-title").textContent === menu.title;
  shown = state;
  const look = cards.length ? "cards" : menu.showsPicture ? "picture" : "list";
  document.body.dataset.home = menu.rows.length ? look : "shut";
  setText("home-title", menu.title);
  host.textContent = speech;
  byId(menu.rows.length ? "home-title" : "result-picked").after(host);
  byId("home-cards").replaceChildren(...cards.map((card) => rowElement("li", card)));
  byId("home-cards").scrollTop = 0;
  const rows = byId("home-rows");
  const { scrollTop } = rows;
  rows.replaceChildren(...menu.rows.map((row, index) => {
    const button = rowElement("button", row);
    button.addEventListener("click", () => controls.press(`row${index}`));
    return button;
  }));
  rows.scrollTop = keepsPlace ? scrollTop : 0;
  if (!keepsPlace) holdTaps();
}
