// Shows the game's PNG frames, and says what size to ask for.

import { byId } from "./dom.js";

const PIXEL_BUDGET = 960 * 540;
const LONGEST_SIDE = 960;

const canvas = /** @type {HTMLCanvasElement} */ (byId("picture"));
const context = canvas.getContext("2d");
let newestNumber = 0;
let visitCount = 0;
let shownCount = 0;
/** @type {import("./wire.js").Pair} */
let wantedSize = [0, 0];

new ResizeObserver(([{ contentRect }]) => {
  const { width, height } = contentRect;
  const scale = Math.min(Math.sqrt(PIXEL_BUDGET / (width * height)), LONGEST_SIDE / Math.max(width, height));
  wantedSize = width && height ? [Math.round(width * scale), Math.round(height * scale)] : [0, 0];
}).observe(canvas);

/** The canvas's shape, or zeros while it is hidden. */
export function pictureSize() {
  return wantedSize;
}

/** A new visit may be to a new game, whose frames count from 1 again. */
export function restartFrames() {
  newestNumber = 0;
  visitCount++;
}

/** @param {import("./wire.js").Frame} frame */
export async function showFrame({ number, png }) {
  const visit = visitCount;
  const bitmap = await createImageBitmap(new Blob([png], { type: "image/png" }));
  if (visit === visitCount && number > newestNumber) {
    newestNumber = number;
    if (canvas.width !== bitmap.width) canvas.width = bitmap.width;
    if (canvas.height !== bitmap.height) canvas.height = bitmap.height;
    context?.drawImage(bitmap, 0, 0);
    canvas.dataset.frames = String(++shownCount);
  }
  bitmap.close();
}
