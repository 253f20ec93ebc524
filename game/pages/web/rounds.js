// How rounds went on the level that is on the screen: where players stalled, and how they ended.

import { byId, make, setText, shape } from "./elements.js";
import { lengthText } from "./figures.js";
import { drawPlan } from "./plan.js";
import { get } from "./requests.js";
import { drawSizes, ENDINGS } from "./sizes.js";

/**
 * Lengths in these lists are millimetres.
 * @typedef {[x: number, z: number, diameter: number, ending: string]} Round
 * @typedef {[x: number, z: number, diameter: number]} Stall
 */

const STALL_COLORS = ["#f0a000", "#e8412c", "#7a1fa2"];

const period = byId("period", HTMLSelectElement);
/** @type {import("./plan.js").Plan | undefined} */
let plan;
let drawnFor = "";

/** @param {Element} mark @param {string} text */
function legendEntry(mark, text) {
  return make("li", {}, shape("svg", { viewBox: "-5 -5 10 10", "aria-hidden": "true" }, mark), text);
}

/** @param {string} fill */
const dot = (fill) => shape("circle", { r: 4.5, fill });

/** Even steps of growth, from the start to the largest. @param {number} startMm @param {Stall[]} stalls */
function sizeBands(startMm, stalls) {
  const ratio = Math.max(1.5, ...stalls.map(([, , diameter]) => diameter / startMm));
  return STALL_COLORS.map((color, index) => {
    const share = (index + 1) / STALL_COLORS.length;
    return { color, belowMm: share < 1 ? startMm * ratio ** share : Infinity };
  });
}

/** @param {ReturnType<typeof sizeBands>} bands */
function showPlanLegend(bands) {
  const stalls = bands.map(({ color, belowMm }, index) => {
    const size = belowMm === Infinity ? "larger" : `under ${lengthText(belowMm / 1000)}`;
    return legendEntry(dot(color), index ? size : `Stalled at ${size}`);
  });
  const cross = shape("path", { d: "M-4-4 4 4M4-4-4 4", stroke: "currentColor", "stroke-width": 1.6 });
  const start = shape("circle", { r: 4, fill: "#63d84e", stroke: "currentColor" });
  const others = [legendEntry(cross, "Stopped short of the goal"), legendEntry(start, "Start")];
  byId("plan-legend").replaceChildren(...stalls, ...others);
}

/** @param {Round[]} rounds */
function showEndings(rounds) {
  const entries = Object.entries(ENDINGS).map(([ending, { label, color }]) => {
    const count = rounds.filter((round) => round[3] === ending).length;
    const share = Math.round((100 * count) / rounds.length);
    return count ? [legendEntry(dot(color), `${label}: ${count} (${share}%)`)] : [];
  });
  byId("endings").replaceChildren(...entries.flat());
}

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {import("./operator.js").State} state */
export async function showRounds({ level, revision, restarts }) {
  const wanted = JSON.stringify([level.key, revision, restarts, period.value, new Date().toDateString()]);
  if (wanted === drawnFor) return;
  const shown = plan?.level === level.key ? plan : await get("/operator/plan");
  /** @type {{total: number, rounds: Round[], stalls: Stall[]}} */
  const { total, rounds, stalls } = await get("/operator/rounds", { period: period.value });
  plan = shown;
  drawnFor = wanted;

  const bands = sizeBands(shown.start_diameter * 1000, stalls);
  const colorOf = (/** @type {Stall} */ stall) => bands.filter((band) => stall[2] < band.belowMm)[0].color;
  drawPlan(shown, rounds, stalls, colorOf);
  showPlanLegend(bands);
  drawSizes(shown, rounds);
  showEndings(rounds);
  const sample = `${total > rounds.length ? "the latest " : ""}${counted(rounds.length, "round")}`;
  const summary = `${level.name}: ${counted(stalls.length, "stall")} in ${sample}.`;
  setText(byId("rounds-summary"), `${summary} A stall is long enough without a pickup to get a hint.`);
}

period.addEventListener("change", () => document.dispatchEvent(new Event("looked")));
