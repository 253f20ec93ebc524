// Offers the postcard in every way that the browser has: a download, its share sheet, and a picture
// to press and hold, which is an iPhone's only way into Photos over plain HTTP.

import { byId, isApple, setText } from "./dom.js";
import { makePostcard } from "./postcard.js";
import { photoUrl, WORDS } from "./stand-views.js";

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

/** @param {import("./wire.js").Ticket} ticket */
export async function offerPostcard({ name, result }) {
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
