// What the proof and the novice bot made of some rules, in words.

import { byId, make, showList } from "./elements.js";
import { clockText, lengthText } from "./figures.js";
import { levelName, say } from "./words.js";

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
  const usual = medianS === null ? "" : say(", and usually needs {time}", { time: clockText(medianS) });
  return say("A novice bot won {won} of {runs} rounds in time{usual}.", { won, runs, usual });
}

/** @param {Findings} findings */
function describe({ stage, problem, proof, expert, novice }) {
  if (proof && !proof.winnable) {
    const remedy = proof.advice && say("Remedy: {advice}.", { advice: proof.advice });
    const end = say("The ball stops at {size}.", { size: lengthText(proof.max_diameter) });
    return { mood: "bad", lines: [say("Cannot be won"), end, remedy] };
  }
  if (!proof || !expert) return problem ? { mood: "bad", lines: [say("Could not check"), problem] } : { mood: "", lines: [say("Checking…")] };
  if (!expert.won_in_time) {
    const needs = expert.median_seconds === null ? say("does not finish") : say("needs {time}", { time: clockText(expert.median_seconds) });
    return { mood: "bad", lines: [say("Cannot be won in time"), say("Even the expert bot {needs}. Give it longer, or more growth.", { needs })] };
  }
  const margin = proof.margin ? say("The tightest step has {times}× what it needs.", { times: proof.margin.toFixed(1) }) : "";
  const bot = novice ? noviceText(novice) : stage === "playing" ? say("A novice bot is playing…") : problem;
  const isHard = novice && novice.won_in_time * 2 <= novice.runs;
  const heading = isHard ? say("Can be won, but beginners may run out of time") : say("Can be won");
  return { mood: isHard ? "doubtful" : "good", lines: [heading, margin, bot] };
}

/** @param {Findings[]} levels @param {import("./figures.js").LevelName[]} choices For their names. */
export function showVerdict(levels, choices) {
  const parts = levels.map((findings) => {
    const { mood, lines: [heading, ...rest] } = describe(findings);
    const name = levels.length > 1 && choices.find(({ key }) => key === findings.level)?.name;
    return { mood, lines: [name ? `${levelName(name)}: ${heading}` : heading, ...rest].filter(Boolean) };
  });
  byId("verdict").dataset.mood = MOODS.find((mood) => parts.some((part) => part.mood === mood));
  showList(byId("verdict"), parts, ({ lines }) => make("div", {}, ...lines.map((line) => make("p", {}, line))));
}
