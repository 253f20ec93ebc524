// One score of the board, opened: its postcard and its replay, to take away.

import { makePostcard } from "/postcard.js";

import { byId } from "./elements.js";
import { photoUrl, playedText } from "./figures.js";
import { LANGUAGE, WORDS } from "./words.js";

const dialog = byId("keepsake", HTMLDialogElement);
const canvas = byId("postcard", HTMLCanvasElement);
const savePostcard = byId("save-postcard", HTMLAnchorElement);
const saveReplay = byId("save-replay", HTMLAnchorElement);
let openings = 0;

/** @param {import("./figures.js").Score} score */
export async function showKeepsake(score) {
  const opening = ++openings;
  const pen = canvas.getContext("2d");
  pen?.clearRect(0, 0, canvas.width, canvas.height);
  canvas.setAttribute("aria-label", WORDS.postcardOf);
  URL.revokeObjectURL(savePostcard.href);
  savePostcard.removeAttribute("href");
  saveReplay.href = `/board/replay/${score.id}.replay`;
  saveReplay.hidden = !score.has_replay;
  const played = playedText(score, LANGUAGE);
  byId("haul").textContent = `${WORDS.picked.replace("{count}", `${score.picked}`)} · ${played}`;
  dialog.showModal();

  const png = await makePostcard({
    photoUrl: score.has_photo ? photoUrl(score) : null,
    name: score.name,
    diameterM: score.diameter,
    likeness: new Map(Object.entries(score)).get(`likeness_${LANGUAGE}`)?.toString() ?? score.likeness,
    date: score.played_at * 1000,
  });
  const picture = await createImageBitmap(png);
  if (opening === openings) {
    pen?.drawImage(picture, 0, 0, canvas.width, canvas.height);
    savePostcard.download = `korokoro-${score.id}.png`;
    savePostcard.href = URL.createObjectURL(png);
  }
  picture.close();
}

// The backdrop counts as the dialog, and so does its padding, but that lies within its box.
dialog.addEventListener("click", (event) => {
  const box = dialog.getBoundingClientRect();
  const inside = event.x >= box.left && event.x <= box.right && event.y >= box.top && event.y <= box.bottom;
  if (event.target === dialog && !inside) dialog.close();
});
