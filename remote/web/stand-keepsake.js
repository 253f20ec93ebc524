// Offers the postcard in every way that the browser has: a download, its share sheet, and a picture
// to press and hold, which is an iPhone's only way into Photos over plain HTTP.

import { all, byId, isApple, setText } from "./dom.js";
import { recall, remember } from "./memory.js";
import { makePostcard } from "./postcard.js";
import { photoUrl, WORDS } from "./stand-views.js";

/** @typedef {import("./wire.js").Ticket} Ticket */

const KEPT_MS = 12 * 3600 * 1000;

let newest = 0;

/** Not a blob: address, which some browsers cannot save from. @param {Blob} png @returns {Promise<string>} */
function toDataUrl(png) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = reject;
    reader.readAsDataURL(png);
  });
}

/** @returns {Pick<Ticket, "name" | "result"> & {keptMs: number} | null} */
function recallResult() {
  try {
    const last = JSON.parse(recall("postcard"));
    return Date.now() - last.keptMs < KEPT_MS ? last : null;
  } catch {
    return null;
  }
}

let kept = recallResult();

/** A ticket has its result only until the next round begins, so the page keeps the last. @param {Ticket} ticket */
export function keepResult({ name, result, house }) {
  const isNew = result.diameterM > 0 && (kept?.result.score !== result.score || kept.name !== name);
  if (isNew) kept = { name, result, keptMs: Date.now() };
  if (isNew && !house) remember("postcard", JSON.stringify(kept));
  if (kept?.result.score) for (const link of all('a[href^="/board"]')) link.setAttribute("href", `/board?score=${kept.result.score}`);
  document.body.classList.toggle("has-postcard", Boolean(kept) && !house);
}

export async function offerPostcard() {
  if (!kept) return;
  const { name, result } = kept;
  const mine = ++newest;
  const picture = /** @type {HTMLImageElement} */ (byId("postcard"));
  const save = /** @type {HTMLAnchorElement} */ (byId("postcard-save"));
  const share = byId("postcard-share");
  picture.hidden = save.hidden = share.hidden = true;
  setText("postcard-advice", "");
  try {
    const { diameterM, likeness } = result;
    const png = await makePostcard({ photoUrl: photoUrl(result), name, diameterM, likeness });
    const src = await toDataUrl(png);
    if (mine !== newest) return;
    const files = [new File([png], `korokoro-${result.score || "postcard"}.png`, { type: png.type })];
    URL.revokeObjectURL(save.href);
    Object.assign(save, { href: URL.createObjectURL(png), download: files[0].name, hidden: false });
    Object.assign(picture, { src, alt: WORDS.postcardLabel, hidden: false });
    share.hidden = !navigator.canShare?.({ files });
    share.onclick = () => navigator.share({ files }).catch(() => {}); // closing the sheet rejects too
    setText("postcard-advice", isApple ? WORDS.holdToSaveApple : WORDS.holdToSave);
  } catch {
    if (mine === newest) setText("postcard-advice", WORDS.postcardFailed);
  }
}
