// What the proof and the novice bot made of some rules, in words.

import { byId, make, showList } from "./elements.js";
import { clockText, lengthText } from "./figures.js";

/**
 * @typedef {"unasked" | "proving" | "timing" | "playing" | "done"} Stage
 * @typedef {{runs: number, won_in_time: number, median_seconds: number | null}} Played
 * @typedef {object} Findings Of one level.
 * @property {string} level
 * @property {Stage} stage
 * @property {string} problem
 * @property {{winnable: boolean, max_diameter: number, margin: number | null, advice: string}} [proof]
 * @property {Played} [expert]
 * @property {Played} [novice]
 * @typedef {{stage: Stage, levels: Findings[]} & Record<string, unknown>} Verdict With the rules that it is about.
 */

/** The worst first. */
const MOODS = ["bad", "", "doubtful", "good"];

/** @param {Played} novice */
function noviceText({ runs, won_in_time: won, median_seconds: medianS }) {
  const usual = medianS === null ? "" : `, and usually needs ${clockText(medianS)}`;
  return `A novice bot won ${won} of ${runs} rounds in time${usual}.`;
}

/** @param {Findings} findings */
function describe({ stage, problem, proof, expert, novice }) {
  if (proof && !proof.winnable) {
    const remedy = proof.advice && `Remedy: ${proof.advice}.`;
    const end = `The ball stops at ${lengthText(proof.max_diameter)}.`;
    return { mood: "bad", lines: ["Cannot be won", end, remedy] };
  }
  if (!proof || !expert) return problem ? { mood: "bad", lines: ["Could not check", problem] } : { mood: "", lines: ["Checking…"] };
  if (!expert.won_in_time) {
    const needs = expert.median_seconds === null ? "does not finish" : `needs ${clockText(expert.median_seconds)}`;
    return { mood: "bad", lines: ["Cannot be won in time", `Even the expert bot ${needs}. Give it longer, or more growth.`] };
  }
  const margin = proof.margin ? `The tightest step has ${proof.margin.toFixed(1)}× what it needs.` : "";
  const bot = novice ? noviceText(novice) : stage === "playing" ? "A novice bot is playing…" : problem;
  const isHard = novice && novice.won_in_time * 2 <= novice.runs;
  const heading = isHard ? "Can be won, but beginners may run out of time" : "Can be won";
  return { mood: isHard ? "doubtful" : "good", lines: [heading, margin, bot] };
}

/** @param {Findings[]} levels @param {import("./figures.js").LevelName[]} shipped For their names. */
export function showVerdict(levels, shipped) {
  const parts = levels.map((findings) => {
    const { mood, lines: [heading, ...rest] } = describe(findings);
    const name = levels.length > 1 && shipped.find(({ key }) => key === findings.level)?.name;
    return { mood, lines: [name ? `${name}: ${heading}` : heading, ...rest].filter(Boolean) };
  });
  byId("verdict").dataset.mood = MOODS.find((mood) => parts.some((part) => part.mood === mood));
  showList(byId("verdict"), parts, ({ lines }) => make("div", {}, ...lines.map((line) => make("p", {}, line))));
}
