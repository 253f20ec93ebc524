// How rounds went on one level: where players stalled, and how they ended.

import { byId, make, setText, shape, showChoices } from "./elements.js";
import { lengthText } from "./figures.js";
import { drawPlan } from "./plan.js";
import { get, Refusal } from "./requests.js";
import { drawSizes, ENDINGS } from "./sizes.js";
import { levelName, say, sayCount } from "./words.js";

/**
 * Lengths in these lists are millimetres.
 * @typedef {[x: number, z: number, diameter: number, ending: string]} Round
 * @typedef {[x: number, z: number, diameter: number]} Stall
 */

const STALL_COLORS = ["#f0a000", "#e8412c", "#7a1fa2"];

const levelSelect = byId("rounds-level", HTMLSelectElement);
const period = byId("period", HTMLSelectElement);
/** @type {import("./plan.js").Plan | undefined} */
let plan;
let planFor = "";
let drawnFor = "";
/** Empty until the tab is first shown; it then stays put as a tour moves on. */
let chosen = "";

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
    const size = belowMm === Infinity ? say("larger") : say("under {size}", { size: lengthText(belowMm / 1000) });
    return legendEntry(dot(color), index ? size : say("Stalled at {size}", { size }));
  });
  const cross = shape("path", { d: "M-4-4 4 4M4-4-4 4", stroke: "currentColor", "stroke-width": 1.6 });
  const start = shape("circle", { r: 4, fill: "#63d84e", stroke: "currentColor" });
  const others = [legendEntry(cross, say("Stopped short of the goal")), legendEntry(start, say("Start"))];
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

/** One choice for each level, whatever its rules. Returns the chosen one's name. */
async function showLevels() {
  /** @type {import("./figures.js").ScorePage} */
  const { levels } = await get("/board/scores", { limit: 1 });
  const choices = levels.filter(({ key, board }) => key !== board).map(({ key, name }) => ({ key, name: name.split(" · ")[0] }));
  if (!choices.some(({ key }) => key === chosen)) chosen = choices[0].key;
  showChoices(levelSelect, choices, chosen);
  return choices.find(({ key }) => key === chosen)?.name;
}

/** Gives nothing while the game loads a level that is not on the screen, or where it cannot. */
async function getPlan() {
  try {
    return await get("/operator/plan", { level: chosen });
  } catch (error) {
    if (!(error instanceof Refusal) || error.status === 401) throw error;
    setText(byId("rounds-summary"), error.status === 503 ? say("Loading the level…") : error.message);
    for (const id of ["plan", "sizes"]) byId(id, SVGElement).replaceChildren();
  }
}

/** @param {import("./operator.js").State} state */
export async function showRounds({ level, revision, restarts }) {
  const describe = () => JSON.stringify([chosen, level.key, revision, restarts, period.value, new Date().toDateString()]);
  if (describe() === drawnFor) return;
  const name = await showLevels();
  const [wanted, key] = [describe(), chosen];
  const shown = planFor === key ? plan : await getPlan();
  if (!shown) return;
  /** @type {{total: number, rounds: Round[], stalls: Stall[]}} */
  const { total, rounds, stalls } = await get("/operator/rounds", { level: key, period: period.value });
  [plan, planFor] = [shown, key];
  drawnFor = wanted;

  const bands = sizeBands(shown.start_diameter * 1000, stalls);
  const colorOf = (/** @type {Stall} */ stall) => bands.filter((band) => stall[2] < band.belowMm)[0].color;
  drawPlan(shown, rounds, stalls, colorOf);
  showPlanLegend(bands);
  drawSizes(shown, rounds);
  showEndings(rounds);
  const sample = total > rounds.length
    ? say("the latest {count} rounds", { count: rounds.length })
    : sayCount("{count} round", "{count} rounds", rounds.length);
  const stallCount = sayCount("{count} stall", "{count} stalls", stalls.length);
  const summary = say("{level}: {stalls} in {rounds}.", { level: levelName(name ?? ""), stalls: stallCount, rounds: sample });
  setText(byId("rounds-summary"), `${summary} ${say("A stall is long enough without a pickup to get a hint.")}`);
}

levelSelect.addEventListener("change", () => {
  chosen = levelSelect.value;
  document.dispatchEvent(new Event("looked"));
});
period.addEventListener("change", () => document.dispatchEvent(new Event("looked")));
