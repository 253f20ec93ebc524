// The mock game, with the inputs that it has received.

import { startHost } from "./support/programs.js";
import { until } from "./support/waiting.js";

export async function startMock(t, args = [], options = {}) {
  const mock = await startHost(t, "korokoro-mock", ["--log", ...args], options);
  const logged = () => mock.stdout.split("\n").slice(1, -1).map((line) => JSON.parse(line));
  mock.inputs = () => logged().filter((input) => input.sequence > 0);
  mock.phoneIds = () => [...new Set(logged().map((input) => input.phone))];
  /** Waits until the newest input passes, and returns it. */
  mock.waitForInput = (passes) =>
    until(`an input where ${passes}`, () => mock.inputs().slice(-1).find(passes));
  return mock;
}

/** The mock as a stand, after these commands. `type` gives it another. */
export async function startStand(t, ...commands) {
  const forced = commands.flatMap((command) => ["--force", command]);
  const mock = await startMock(t, ["--stand", ...forced], { stdin: "pipe" });
  mock.type = (command) => mock.child.stdin.write(`${command}\n`);
  return mock;
}

export function isNear(values, wanted, tolerance = 0.15) {
  return Boolean(values) && wanted.every((value, axis) => Math.abs(values[axis] - value) <= tolerance);
}
