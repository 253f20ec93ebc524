// Small scenarios, and korokoro-sim in a folder of them.

import { mkdirSync } from "node:fs";
import { join } from "node:path";

import { run, temporaryFolder } from "../../remote/tests/support/programs.js";
import { FIELD, writeJson } from "./game.js";

export const FORWARD = [{ at: 0, move: [0, 1] }];
export const scenario = (expect, more = {}) => ({ level: FIELD, seconds: 3, inputs: FORWARD, expect, ...more });

/** Gives a function that runs korokoro-sim in a new folder, which has `files` under cases/. */
export function workspace(t, files = {}) {
  const cwd = temporaryFolder(t);
  mkdirSync(join(cwd, "cases"));
  for (const [name, value] of Object.entries(files)) writeJson(join(cwd, "cases"), name, value);
  return Object.assign((...args) => run(t, "korokoro-sim", args, { cwd }), { cwd });
}
