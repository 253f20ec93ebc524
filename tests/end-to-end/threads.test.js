// Every thread of the game at work at once: both transports, the encoder, sound, reloading and the
// logbook. tests/threads runs it under ThreadSanitizer, which ends a program that races.

import assert from "node:assert/strict";
import test from "node:test";

import { visit } from "../../remote/tests/conformance/visitor.js";
import { temporaryFolder } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { FIELD, writeJson } from "./game.js";
import { playRound, startStand } from "./stand-rig.js";

test("a stand serves each transport, reloads its level and closes cleanly", async (t) => {
  const folder = temporaryFolder(t);
  const stand = await startStand(t, { folder, env: { SDL_AUDIODRIVER: "dummy" } });
  const visitors = await Promise.all(["native", "socket", "requests"].map((transport) => visit(t, stand, transport)));
  for (const { link } of visitors) link.send("VIEW", { width: 160, height: 90 });
  writeJson(folder, "level.json", { ...FIELD, name: "Saved again", rules: { goal_kinds: ["cube"] } });
  await until("the reload", () => stand.stderr.includes("reloaded"));
  for (const visitor of visitors.slice(0, 2)) assert.equal((await playRound(visitor)).won, 1);
  const { status, stderr } = await stand.stop();
  assert.doesNotMatch(stderr, /ThreadSanitizer/);
  assert.deepEqual([status, stand.codes().length], [0, 1]);
});
