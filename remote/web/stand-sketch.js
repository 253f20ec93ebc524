// The pad that a waiting visitor draws on: one line, in one colour.
import { all, byId } from "./dom.js";

const MOST_POINTS = 160;
const SIDE = 255;

/** @type {{x: number, y: number, ms: number}[]} */
let trail = [];
/** @type {number | null} */
let finger = null;

const swatches = () => /** @type {HTMLInputElement[]} */ (all("#swatches input"));
const color = () => swatches().find(({ checked }) => checked)?.value ?? "#000000";

function show() {
  byId("paper-line").setAttribute("points", trail.map(({ x, y }) => `${x},${y}`).join(" "));
  byId("paper-line").style.color = color();
  byId("sketch").classList.toggle("is-drawn", finger === null && trail.length > 0);
}

/** @param {PointerEvent} event */
function follow(event) {
  const { left, top, width, height } = byId("paper").getBoundingClientRect();
  const within = (/** @type {number} */ share) => SIDE * Math.min(Math.max(share, 0), 1);
  const between = event.getCoalescedEvents?.() ?? [];
  for (const { clientX, clientY, timeStamp } of between.length ? between : [event]) {
    trail.push({ x: within((clientX - left) / width), y: within((clientY - top) / height), ms: timeStamp });
  }
  show();
}

/** @param {() => void} begun Told as each line starts. */
export function openSketch(begun) {
  const pad = byId("paper");
  pad.addEventListener("pointerdown", (event) => {
    if (finger !== null) return;
    [finger, trail] = [event.pointerId, []];
    pad.setPointerCapture(finger);
    follow(event);
    begun();
  });
  pad.addEventListener("pointermove", (event) => event.pointerId === finger && follow(event));
  // Or a quick last stroke counts as a fling, and the next tap only stops that.
  pad.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  pad.addEventListener("lostpointercapture", (event) => {
    if (event.pointerId === finger) finger = null;
    show();
  });
  byId("swatches").addEventListener("change", show);
  for (const swatch of swatches()) swatch.style.background = swatch.value;
}

export function wipeSketch() {
  [finger, trail] = [null, []];
  show();
}

/** At even times, with any long rest cut short. @returns {import("./wire.js").Stroke} */
export function sketchStroke() {
  let ms = 0;
  const times = trail.map((point, at) => (ms += at ? Math.min(Math.max(point.ms - trail[at - 1].ms, 1), 80) : 0));
  let at = 0;
  const points = Array.from({ length: MOST_POINTS }, (_, index) => {
    const due = (ms * index) / (MOST_POINTS - 1);
    while (at + 2 < trail.length && times[at + 1] < due) at++;
    const [from, to] = [trail[at], trail[at + 1] ?? trail[at]];
    const share = (due - times[at]) / (times[at + 1] - times[at]) || 0;
    const [x, y] = [from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)];
    return /** @type {import("./wire.js").Pair} */ ([Math.round(x), Math.round(y)]);
  });
  return { color: parseInt(color().slice(1), 16), points };
}
