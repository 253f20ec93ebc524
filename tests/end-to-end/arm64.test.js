// The simulation for arm64 Linux under qemu. tests/systems builds it first.

import { join } from "node:path";
import test from "node:test";

import { findOnPath, run } from "../../remote/tests/support/programs.js";
import { checkSimulation, ROOT } from "./other-system.js";

test("arm64", (t) => {
  const program = ["-L", process.env.KOROKORO_ARM64_ROOT, join(ROOT, "build-arm64/bin/korokoro-sim")];
  return checkSimulation(t, (args) => run(t, findOnPath("qemu-aarch64-static"), [...program, ...args]));
});
