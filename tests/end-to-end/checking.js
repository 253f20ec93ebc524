// Runs korokoro-level on levels that are written out for one test.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { parse } from "node:path";

import { run, temporaryFolder } from "../../remote/tests/support/programs.js";
import { writeJson } from "./game.js";

/** All but `world`, whose rounds take minutes and are played by unit.world. */
export const SHIPPED = readdirSync(new URL("../../assets/levels", import.meta.url))
  .map((file) => parse(file).name)
  .filter((name) => !name.startsWith("world"));

export const FLOOR = { box: [8, 0.2, 8], at: [0, -0.1, 0] };

/** Beads all over an open floor, and a goal size: the more growth, the sooner it is won. */
export const BEADS = {
  rules: { growth: 20, goal_diameter: 0.4 },
  ball: { diameter: 0.25 },
  kinds: { bead: { parts: [{ box: [0.03, 0.03, 0.03] }] } },
  scenery: [FLOOR],
  scatter: [{ kind: "bead", count: 150, area: [[-2.5, -2.5], [2.5, 2.5]] }],
};

export const withRules = (level, rules) => ({ ...level, rules: { ...level.rules, ...rules } });

/** `level` is a shipped name, a path or an object. With --json, `report` is what it printed. */
export async function runOnLevel(t, command, level, args = [], options = {}) {
  const path = typeof level === "string" ? level : writeJson(temporaryFolder(t), "level.json", level);
  const result = await run(t, "korokoro-level", [command, path, ...args], options);
  if (!args.includes("--json")) return result;
  assert.ok(result.status === 0 || result.status === 1, result.stderr);
  return { ...result, report: JSON.parse(result.stdout) };
}

export async function listMissions(t) {
  const { stdout } = await run(t, "korokoro-level", ["list", "--json", "--data-dir", temporaryFolder(t)]);
  return JSON.parse(stdout).filter(({ mission }) => mission);
}

export function assertNear(actual, expected, share) {
  assert.ok(Math.abs(actual - expected) <= share * expected, `${actual} is not within ${share} of ${expected}`);
}
