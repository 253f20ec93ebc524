// The real game on loopback, watched through its --trace.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { startHost, temporaryFolder } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";

/** A wide floor with a line of small cubes straight ahead, and one prop that never sticks. */
export const FIELD = {
  ball: { at: [0, 0, 0], diameter: 0.25 },
  kinds: {
    cube: { parts: [{ box: [0.03, 0.03, 0.03], color: "red" }] },
    crate: { parts: [{ box: [2, 2, 2], color: "blue" }] },
  },
  scenery: [
    { box: [400, 0.2, 400], at: [0, -0.1, 0], color: "sand" },
    { box: [0.5, 0.002, 0.5], grid: { count: [40, 1, 40], step: [1, 0, 1] }, color: "mint", solid: false },
  ],
  props: [
    { kind: "cube", at: [0, 0, -0.6], row: { count: 3, step: [0, 0, -0.3] } },
    { kind: "crate", at: [-150, 0, -150] },
  ],
};

/** Dice behind a wall whose nearer end is on the left, and on the right a crate that is too big. */
export function yard(scale = 1) {
  const scaled = (...lengths) => lengths.map((length) => length * scale);
  return {
    ball: { at: [0, 0, 0], diameter: 0.25 * scale },
    rules: { growth: 100, goal_kinds: ["die"] },
    kinds: {
      die: { name_ja: "サイコロ", parts: [{ box: scaled(0.035, 0.035, 0.035), color: "blue" }] },
      crate: { name_ja: "木箱", volume: 0.0001 * scale ** 3, parts: [{ box: scaled(0.3, 0.3, 0.6), color: "blue" }] },
    },
    scenery: [
      { box: scaled(8, 0.2, 8), at: scaled(0, -0.1, 0), color: "mint" },
      { box: scaled(3, 0.5, 0.2), at: scaled(1, 0.25, -1.4), color: "sky" },
    ],
    props: [
      { kind: "die", at: scaled(0.4, 0, -2.4), row: { count: 3, step: scaled(0, 0, -0.3) } },
      { kind: "crate", at: scaled(1.1, 0, 0), fixed: true },
    ],
  };
}

const colour = (...wanted) => (...rgb) => wanted.every((value, index) => Math.abs(rgb[index] - value) < 12);
/** The coach's arrow, trail and pin; a near miss's gauge; any card. */
export const [isSign, isGauge, isPaper] = [colour(255, 56, 132), colour(255, 149, 36), colour(255, 251, 240)];

export function writeJson(folder, name, value) {
  const path = join(folder, name);
  writeFileSync(path, typeof value === "string" || Buffer.isBuffer(value) ? value : JSON.stringify(value));
  return path;
}

export function readJson(path) {
  return JSON.parse(readFileSync(path, "utf8"));
}

export function readTrace(path) {
  return readFileSync(path, "utf8").split("\n").slice(0, -1).map((line) => JSON.parse(line));
}

export const speedOf = (tick) => Math.hypot(...tick.velocity);

/** Starts the game on `level`; without `env` from startDisplay it draws off screen. */
export async function startGame(t, { level = FIELD, args = [], env } = {}) {
  const folder = temporaryFolder(t);
  const [trace, report] = [join(folder, "trace.jsonl"), join(folder, "report.json")];
  const levelPath = typeof level === "string" ? level : writeJson(folder, "level.json", level);
  const drawing = env ? [] : ["--headless", "--window", "640x360"];
  const all = [levelPath, ...drawing, "--trace", trace, "--report", report, ...args];
  const game = await startHost(t, "korokoro", all, { env });
  return Object.assign(game, {
    folder,
    levelPath,
    ticks: () => readTrace(trace),
    report: () => readJson(report),
    /** Waits for a tick from now on that passes `test`, and returns it. */
    waitForTick(what, test, from = game.ticks().length) {
      return until(what, () => game.ticks().slice(from).find(test));
    },
    waitForEvent(type) {
      return game.waitForTick(`a ${type} event`, (tick) => tick.events.some((event) => event.type === type), 0);
    },
    waitForRest() {
      return game.waitForTick("the ball to stop", (tick) => speedOf(tick) < 0.001);
    },
  });
}
