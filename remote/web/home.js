// The game's own menu of levels and settings. It is fetched only once the game offers one.

import { byId, setText } from "./dom.js";

document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: "home.css" }));

let shown = "";

/** @typedef {import("./wire.js").Status["menu"]} Menu */

/** @param {Menu["rows"][number]} row @param {() => void} choose */
function rowButton({ label, detail, picture }, choose) {
  const button = document.createElement("button");
  if (/^[\w-]+\.png$/.test(picture)) button.append(Object.assign(new Image(), { src: picture, alt: "" }));
  for (const [tag, text] of [["b", label], ["small", detail]]) {
    button.append(Object.assign(document.createElement(tag), { textContent: text }));
  }
  button.className = button.querySelector("img") ? "tile" : "";
  button.addEventListener("click", choose);
  return button;
}

/** @param {Menu} menu @param {import("./controls.js").Controls} controls */
export function showMenu(menu, controls) {
  const state = JSON.stringify(menu);
  if (state === shown) return;
  const keepsPlace = byId("home-title").textContent === menu.title;
  shown = state;
  document.body.dataset.home = !menu.rows.length ? "shut" : menu.showsPicture ? "picture" : "list";
  setText("home-title", menu.title);
  const rows = byId("home-rows");
  const { scrollTop } = rows;
  rows.replaceChildren(...menu.rows.map((row, index) => rowButton(row, () => controls.press(`row${index}`))));
  rows.scrollTop = keepsPlace ? scrollTop : 0;
}
