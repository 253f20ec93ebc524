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
