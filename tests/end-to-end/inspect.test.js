// Looking inside a replay, under Xvfb and a window manager, with real key presses.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { findOnPath, run, startDisplay, startWindowManager, temporaryFolder } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { FIELD, startGame, writeJson } from "./game.js";

/** The ball takes the cubes, and then knocks over a cone, whose collider is a hull. */
const LEVEL = {
  ...FIELD,
  kinds: { ...FIELD.kinds, cone: { parts: [{ cone: { diameter: 0.15, height: 0.3 } }] } },
  props: [...FIELD.props, { kind: "cone", at: [0.05, 0, -2] }],
};
const SECONDS = 8;

async function record(t) {
  const folder = temporaryFolder(t);
  const level = writeJson(folder, "level.json", LEVEL);
  const input = writeJson(folder, "input.json", [{ at: 0, move: [0, 1] }]);
  const replay = join(folder, "round.replay");
  const sim = await run(t, "korokoro-sim", [level, "--input", input, "--seconds", SECONDS, "--record", replay, "--json"]);
  assert.equal(sim.status, 0, sim.stderr);
  return { level, replay, recorded: JSON.parse(sim.stdout) };
}

test("a replay can be frozen, stepped and seen through, and ends as it was recorded", async (t) => {
  const { level, replay, recorded } = await record(t);
  const env = await startDisplay(t);
  await startWindowManager(t, env);
  const xdotool = async (...args) => (await run(t, findOnPath("xdotool"), args, { env })).stdout.trim();
  const frames = temporaryFolder(t);
  const args = ["--replay", replay, "--inspect", "--window", "640x360", "--frames", frames, "--frame-every", 0.2];
  const game = await startGame(t, { level, env, args });
  await until("the window to take the keys", () => xdotool("getactivewindow"));

  /** Presses keys, and returns a whole picture that was drawn after them. */
  async function press(...keys) {
    await xdotool("key", ...keys);
    const before = readdirSync(frames).length;
    await until("more pictures", () => readdirSync(frames).length > before + 2);
    return readFileSync(join(frames, readdirSync(frames).sort().at(-2)));
  }

  await press("F5");
  const frozenAt = game.ticks().length;
  await press("F6", "F6", "F6");
  assert.equal(game.ticks().length, frozenAt + 3);

  // The HUD never holds quite still, so pictures are told apart by how much they hold.
  const withTimes = await press("F3", "F3");
  const bare = await press("F4");
  const withColliders = await press("F3");
  assert.ok(withTimes.length > 1.05 * bare.length, "F4 adds a panel");
  assert.ok(withColliders.length > 1.05 * bare.length, "F3 adds lines and a legend");

  await press("F3", "F4", "F5");
  await game.waitForTick("the replay's end", ({ tick }) => tick === recorded.ticks, 0);
  const { status, stderr } = await game.stop();
  assert.deepEqual([status, stderr], [0, ""]);
  assert.equal(game.report().hash, recorded.hash);
});
