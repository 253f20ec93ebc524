// What the proof and the novice bot made of some rules, in words.

import { byId, make, showList } from "./elements.js";
import { clockText, lengthText } from "./figures.js";

/**
 * @typedef {object} Findings
 * @property {"unasked" | "proving" | "playing" | "done"} stage
 * @property {string} problem
 * @property {{winnable: boolean, max_diameter: number, margin: number | null, advice: string}} [proof]
 * @property {{runs: number, won_in_time: number, median_seconds: number | null}} [novice]
 * @typedef {Findings & Record<string, unknown>} Verdict With the level and the rules that it is about.
 */

/** @param {NonNullable<Findings["novice"]>} novice */
function noviceText({ runs, won_in_time: won, median_seconds: medianS }) {
  const usual = medianS === null ? "" : `, and usually needs ${clockText(medianS)}`;
  return `A novice bot won ${won} of ${runs} rounds in time${usual}.`;
}

/** @param {Findings} verdict */
function describe({ stage, problem, proof, novice }) {
  if (!proof && problem) return { mood: "bad", lines: ["Could not check", problem] };
  if (!proof) return { mood: "", lines: ["Checking…"] };
  if (!proof.winnable) {
    const remedy = proof.advice && `Remedy: ${proof.advice}.`;
    const end = `The ball stops at ${lengthText(proof.max_diameter)}.`;
    return { mood: "bad", lines: ["Cannot be won", end, remedy] };
  }
  const margin = proof.margin ? `The tightest step has ${proof.margin.toFixed(1)}× what it needs.` : "";
  const bot = novice ? noviceText(novice) : stage === "playing" ? "A novice bot is playing…" : problem;
  const isHard = novice && novice.won_in_time * 2 <= novice.runs;
  const heading = isHard ? "Can be won, but beginners may run out of time" : "Can be won";
  return { mood: isHard ? "doubtful" : "good", lines: [heading, margin, bot] };
}

/** @param {Findings} verdict */
export function showVerdict(verdict) {
  const { mood, lines } = describe(verdict);
  byId("verdict").dataset.mood = mood;
  showList(byId("verdict"), lines.filter(Boolean), (line) => make("p", {}, line));
}
