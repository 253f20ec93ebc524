// Keeps the screen on. The wake lock needs HTTPS; over plain HTTP a tiny live video stands in for
// it, as browsers keep the screen on for what might be a video call. WebKit allows either only once
// it has been asked for inside a tap, so the first tap asks, and each later one until it holds.
import { byId, isApple } from "./dom.js";

const PAINT_MS = 1000;

const video = /** @type {HTMLVideoElement} */ (byId("awake"));
let wanted = false;
let wasAllowed = false;
let isAsking = false;
/** @type {WakeLockSentinel | undefined} */
let lock;
/** @type {AudioContext | undefined} */
let silence;

function liveStream() {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = 16;
  const context = canvas.getContext("2d");
  const stream = canvas.captureStream();
  const paint = () => context?.fillRect(0, 0, canvas.width, canvas.height);
  paint();
  setInterval(paint, PAINT_MS);
  if (isApple) {
    // WebKit heeds only a video that has sound and is not muted, though the sound may be silence.
    silence = new AudioContext();
    stream.addTrack(silence.createMediaStreamDestination().stream.getAudioTracks()[0]);
    video.muted = false;
  }
  return stream;
}

async function playVideo() {
  video.srcObject ??= liveStream();
  silence?.resume().catch(() => {});
  await video.play();
}

function letGo() {
  lock?.release();
  video.pause();
}

async function ask() {
  if (isAsking || (lock && !lock.released)) return;
  try {
    if (navigator.wakeLock) {
      isAsking = true;
      lock = await navigator.wakeLock.request("screen").finally(() => (isAsking = false));
      video.pause();
    } else {
      await playVideo();
    }
    wasAllowed = true;
  } catch {
    // A phone that is saving power refuses the lock, and may still play the video.
    if (navigator.wakeLock && wanted) await playVideo().catch(() => {});
  }
  if (!wanted) letGo();
}

const renew = () => (wanted && !document.hidden ? ask() : letGo());

/** @param {boolean} awake */
export function keepAwake(awake) {
  if (awake === wanted) return;
  wanted = awake;
  renew();
}

// Either way lapses when the page is hidden.
document.addEventListener("visibilitychange", renew);
// A finger that lands is no tap to WebKit; one that lifts is.
for (const type of ["pointerup", "touchend"]) {
  document.addEventListener(type, () => (wanted || !wasAllowed) && ask(), { capture: true });
}
