// A histogram of the sizes at which rounds ended, stacked by how they ended.

import { byId, shape } from "./elements.js";
import { say } from "./words.js";

/** In stacking order. @type {Record<string, {label: string, color: string}>} */
export const ENDINGS = {
  won: { label: say("Won"), color: "#3aa935" },
  "goal met": { label: say("Goal met"), color: "#1d7a3a" },
  lost: { label: say("Mission failed"), color: "#e0709a" },
  "time up": { label: say("Time up"), color: "#f0a000" },
  stuck: { label: say("Nothing left in reach"), color: "#d02f1f" },
  idle: { label: say("Idle"), color: "#4a9be0" },
  dropped: { label: say("Phone dropped"), color: "#7a1fa2" },
  left: { label: say("Left"), color: "#a79a8c" },
  skipped: { label: say("Skipped"), color: "#3b2f2a" },
};

const CHART = { width: 340, height: 200, left: 30, right: 16, top: 22, bottom: 22 };
const MOST = { bars: 18, sizeLabels: 6, countLabels: 4 };

/** The least of 1, 2, 5, 10, 20, … (or tenths of those) that is at least `least`. @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((step) => step * power >= least) ?? 10);
}

/** @param {number} mm */
const sizeLabel = (mm) => (mm < 1000 ? `${+(mm / 10).toFixed(1)} cm` : `${+(mm / 1000).toFixed(2)} m`);

/** @param {number} x @param {number} y @param {string} anchor @param {string} text */
const label = (x, y, anchor, text) => shape("text", { x, y, "text-anchor": anchor }, text);

/** @param {import("./plan.js").Plan} plan @param {import("./rounds.js").Round[]} rounds */
export function drawSizes(plan, rounds) {
  const [startMm, goalMm] = [plan.start_diameter * 1000, plan.goal_diameter * 1000];
  const sizes = rounds.map(([, , diameter]) => diameter);
  const [leastMm, mostMm] = [Math.min(startMm, ...sizes), Math.max(1.5 * startMm, goalMm, ...sizes)];
  const barMm = roundStep((mostMm - leastMm) / MOST.bars);
  const first = Math.floor(leastMm / barMm);
  const bars = Array.from({ length: Math.floor(mostMm / barMm) - first + 1 }, (_, index) =>
    rounds.filter(([, , diameter]) => Math.floor(diameter / barMm) === first + index),
  );
  const tallest = Math.max(MOST.countLabels, ...bars.map((bar) => bar.length));
  const countStep = roundStep(tallest / MOST.countLabels);
  const topCount = Math.ceil(tallest / countStep) * countStep;
  const [right, base] = [CHART.width - CHART.right, CHART.height - CHART.bottom];
  const barWidth = (right - CHART.left) / bars.length;
  const xOf = (/** @type {number} */ mm) => CHART.left + (mm / barMm - first) * barWidth;
  const yOf = (/** @type {number} */ count) => base - (count / topCount) * (base - CHART.top);

  const parts = [label(0, 10, "start", say("rounds"))];
  for (let count = 0; count <= topCount; count += countStep) {
    const y = yOf(count);
    parts.push(shape("line", { x1: CHART.left, x2: right, y1: y, y2: y }));
    parts.push(label(CHART.left - 5, y + 4, "end", `${count}`));
  }
  const labelMm = roundStep((bars.length * barMm) / MOST.sizeLabels);
  for (let mm = Math.ceil((first * barMm) / labelMm) * labelMm; xOf(mm) <= right + 1; mm += labelMm) {
    parts.push(label(xOf(mm), base + 15, "middle", sizeLabel(mm)));
  }
  bars.forEach((bar, index) => {
    let below = 0;
    for (const [ending, { color }] of Object.entries(ENDINGS)) {
      const count = bar.filter((round) => round[3] === ending).length;
      below += count;
      const place = { x: CHART.left + index * barWidth + 1, y: yOf(below), width: barWidth - 2 };
      if (count) parts.push(shape("rect", { ...place, height: base - yOf(count), fill: color }));
    }
  });
  if (goalMm) {
    parts.push(shape("line", { class: "goal", x1: xOf(goalMm), x2: xOf(goalMm), y1: 14, y2: base }));
    parts.push(label(xOf(goalMm), 10, "middle", say("goal")));
  }
  const svg = byId("sizes", SVGSVGElement);
  svg.setAttribute("viewBox", `0 0 ${CHART.width} ${CHART.height}`);
  svg.replaceChildren(...parts);
}
