// A stand's attract loop, over several of its rounds.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { visit } from "../../remote/tests/conformance/visitor.js";
import { until } from "../../remote/tests/support/waiting.js";
import { playRound, startStand } from "./stand-rig.js";

/** As other physics would, it makes the stored replay go wrong at its first pickup. */
function changeGrowth(database) {
  const bytes = readFileSync(database);
  const name = bytes.indexOf("growth", bytes.indexOf("KOROKORO"));
  assert.ok(name > 0);
  bytes.writeDoubleLE(7, name + "growth".length);
  writeFileSync(database, bytes);
}

test("a best round that no longer plays true is cut short, and not shown again", async (t) => {
  let stand = await startStand(t);
  await playRound(await visit(t, stand, "native"));
  const played = stand.rounds().at(-1);
  await stand.stop();
  changeGrowth(join(stand.data, "scores.db"));

  stand = await stand.again();
  const opening = (round) => JSON.stringify(round.slice(0, 30).map(({ ball }) => ball));
  const replays = () => stand.rounds().filter((round) => opening(round) === opening(played));
  await until("the replay", () => replays().length > 0, 120000);
  const count = stand.rounds().length;
  await until("three more rounds", () => stand.rounds().length > count + 2, 120000);
  assert.equal(replays().length, 1);
  assert.ok(replays()[0].length < played.length);
});
