// Keeps the screen on during play. The wake lock needs HTTPS; over plain HTTP a tiny live video
// stands in for it, as browsers keep the screen on for what might be a video call.

import { byId } from "./dom.js";

const PAINT_MS = 1000;

const video = /** @type {HTMLVideoElement} */ (byId("awake"));
let wanted = false;
/** @type {Promise<WakeLockSentinel | void> | undefined} */
let lock;

function liveStream() {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = 16;
  const context = canvas.getContext("2d");
  const stream = canvas.captureStream();
  const paint = () => context?.fillRect(0, 0, canvas.width, canvas.height);
  paint();
  setInterval(paint, PAINT_MS);
  return stream;
}

async function playVideo() {
  try {
    video.srcObject ??= liveStream();
    await video.play();
  } catch {
    // A phone that is saving power wants a tap first, and the next one tries again.
  }
}

function renew() {
  lock?.then((held) => held?.release());
  lock = undefined;
  if (!wanted || document.hidden) video.pause();
  else if (navigator.wakeLock) lock = navigator.wakeLock.request("screen").catch(playVideo);
  else playVideo();
}

/** @param {boolean} awake */
export function keepAwake(awake) {
  if (awake === wanted) return;
  wanted = awake;
  renew();
}

// Either way lapses when the page is hidden.
document.addEventListener("visibilitychange", renew);
document.addEventListener("pointerup", () => wanted && video.srcObject && video.paused && renew());
