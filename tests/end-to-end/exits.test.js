// Every program ends with status 0, however it is told to. It needs no browser or display, so that
// tests/systems can run it in a minimal root.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";

import { start, startHost, waitForOutput } from "../../remote/tests/support/programs.js";
import { FIELD, readJson, startGame, writeJson } from "./game.js";
import { openStand } from "./stand-phones.js";

const level = { ...FIELD, rules: { goal_kinds: ["cube"] } };

async function assertEndsWell(ending) {
  const { status, signal, stderr } = await ending;
  assert.deepEqual([status, signal], [0, null], stderr);
}

test("the real remote wins a round, and it and the game exit with 0", async (t) => {
  const game = await startGame(t, { level });
  const input = writeJson(game.folder, "input.json", [{ at: 0, stick: [0, 1] }]);
  const report = join(game.folder, "remote.json");
  const remote = start(t, "korokoro-remote", [game.address, "--code", game.code, "--headless", "--input", input, "--report", report]);
  await game.waitForEvent("won");
  await assertEndsWell(remote.stop());
  await assertEndsWell(game.stop());
  assert.ok(readJson(report).frames > 0);
});

test("a stand that is closed from the operator's page exits with 0", async (t) => {
  const stand = await openStand(t);
  await stand.ask("close", {});
  await assertEndsWell(stand.exited);
});

for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) {
  test(`the game, the mock and the remote exit with 0 on ${signal}`, async (t) => {
    const mock = await startHost(t, "korokoro-mock", ["--log"]);
    const remote = start(t, "korokoro-remote", [mock.address, "--code", mock.code, "--headless"]);
    await waitForOutput(mock, /"phone"/);
    for (const program of [remote, mock, await startGame(t)]) await assertEndsWell(program.stop(signal));
  });
}

test("the game and the mock exit with 0 when their time is up", async (t) => {
  await assertEndsWell((await startGame(t, { args: ["--seconds", 0.5] })).exited);
  await assertEndsWell((await startHost(t, "korokoro-mock", ["--seconds", 0.5])).exited);
});
