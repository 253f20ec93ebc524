// The game's own menu of levels and settings. It is fetched only once the game offers one.

import { byId, holdTaps, setText } from "./dom.js";

document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: "home.css" }));

let shown = "";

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

/** @param {Menu} menu @param {Menu["rows"]} cards @param {import("./controls.js").Controls} controls */
export function showMenu(menu, cards, controls) {
  const state = JSON.stringify([menu, cards]);
  if (state === shown) return;
  const keepsPlace = byId("home-title").textContent === menu.title;
  shown = state;
  const look = cards.length ? "cards" : menu.showsPicture ? "picture" : "list";
  document.body.dataset.home = menu.rows.length ? look : "shut";
  setText("home-title", menu.title);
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
