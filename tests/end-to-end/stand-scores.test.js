// At the real stand: which rounds are scored, where they rank, and how names follow the operator.

import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";

import { visit } from "../../remote/tests/conformance/visitor.js";
import { DRAWING, STAGE, VERDICT } from "../../remote/tests/protocol.js";
import { assertOneLine, freePort, LOOPBACK, run, runTool } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { readJson } from "./game.js";
import { joinAs, LEVEL, openStand, push, startParty, startPlaying, TRIANGLE, winAs } from "./stand-phones.js";

// Cubes ahead of each ball of a party, and a goal that no round here reaches.
const UNENDING = {
  ...LEVEL,
  rules: { stick_ratio: 0.1, goal_kinds: ["crate"] },
  props: [...LEVEL.props, { kind: "cube", at: [0, 0, -1.8], grid: { count: [31, 1, 3], step: [0.1, 0, 0.3] } }],
};

const exported = async (stand) => (await (await stand.ask("scores.json")).json()).scores;
const pickUp = (player) => player.link.next("STATUS", ({ picked, steering }) => steering && picked > 0);

describe("a stand's scores", { concurrency: 2 }, () => {
  test("a party's leader on the clock has not won, and one who leaves it is scored", async (t) => {
    const stand = await openStand(t, { level: UNENDING, args: ["--round-seconds", 5] });
    const [ann, bo] = await startParty(t, stand);
    ann.input = bo.input = push(1);
    await pickUp(bo);
    await bo.wish("leave");
    const results = [await bo.reach("finished"), await ann.reach("finished")];
    assert.deepEqual(results.map(({ won, winner, rank }) => [won, winner, rank > 0]), [[0, "", true], [0, "Ann", true]]);
    const endings = Object.fromEntries((await exported(stand)).map(({ name, ending }) => [name, ending]));
    assert.deepEqual([endings.Ann, endings.Bo], ["time up", "left"]);
  });

  test("a crash calls a party together again, and keeps a drawing", async (t) => {
    let stand = await openStand(t, { args: ["--drawings", "approve"] });
    const party = await startParty(t, stand);
    const drawer = await joinAs(t, stand, "Drawer");
    await drawer.wish("draw", "", TRIANGLE);
    const { drawings } = await stand.state();
    await until("the logbook", () => readJson(join(stand.dataFolder, "stand.json")).drawings.length === 1);
    await stand.kill();
    stand = await stand.again();
    assert.deepEqual((await stand.state()).drawings, drawings);
    for (const { token } of party) await (await visit(t, stand, "native", { token })).waitFor(({ stage }) => stage === STAGE.called);
    await (await visit(t, stand, "native", { token: drawer.token })).waitFor(({ place, drawing }) => place === 2 && drawing === DRAWING.held);
  });

  test("closing the stand scores the round, and deleting the file is warned of", async (t) => {
    let stand = await openStand(t, { level: UNENDING });
    await pickUp(await startPlaying(t, stand, { name: "Last", forward: 1 }));
    await stand.ask("close", {});
    await stand.exited;
    stand = await stand.again();
    assert.deepEqual((await stand.board()).scores.map(({ name, ending }) => [name, ending]), [["Last", "skipped"]]);
    rmSync(join(stand.dataFolder, "scores.db"));
    await until("a warning", async () => /scores\.db was deleted/.test((await stand.state()).warnings));
  });

  test("new rules begin a board, and the old one stays; a rank past 65,535 is whole", async (t) => {
    const stand = await openStand(t);
    const early = await winAs(t, stand, "Early");
    await stand.ask("settings", { growth: 3 });
    const late = await winAs(t, stand, "Late");
    assert.deepEqual([late.rank, late.rank_of], [1, 1]);
    for (const [{ score }, name] of [[early, "Early"], [late, "Late"]]) {
      const { levels, scores, own_rank: rank } = await stand.board(`score=${score}`);
      assert.deepEqual([levels.length, scores.map((each) => each.name), rank], [2, [name], 1]);
    }

    await runTool(t, "sqlite3", ["-cmd", ".timeout 5000", join(stand.dataFolder, "scores.db"), `
      INSERT INTO scores SELECT value, level, name, played_at, day, ending, diameter_m, 0.01, picked, stick_ratio,
        growth, round_seconds, end_x, end_z, rules FROM generate_series(100, 70099), scores WHERE id = ${late.score}`]);
    const slow = await winAs(t, stand, "Slow");
    assert.deepEqual([slow.rank, slow.rank_of, slow.full_rank > 70000, slow.full_rank_of], [0, 0, true, 70002]);
  });

  test("a name that is changed or blocked changes everywhere, and no two visitors share one", async (t) => {
    const stand = await openStand(t, { args: ["--drawings", "approve"] });
    const rude = await startPlaying(t, stand, { name: "Rude", forward: 1 });
    await rude.reach("finished");
    await winAs(t, stand, "Turnip One");
    const player = await startPlaying(t, stand, { forward: 0 });
    await rude.wish("join");
    await rude.wish("draw", "", TRIANGLE);
    assert.equal((await player.wish("rename", "ＲＵＤＥ")).name_verdict, VERDICT.taken);

    const waiting = await joinAs(t, stand, "Turnip Two");
    await stand.ask("rename", { id: (await stand.waitForVisitor("Rude", {})).id, name: "Polite" });
    await stand.ask("block-list", { text: "turnip\n" });
    await waiting.waitFor(({ visitor }) => visitor !== "Turnip Two");
    const everything = JSON.stringify([await stand.state(), await stand.board()]);
    assert.doesNotMatch(everything, /Rude|Turnip/);
    assert.equal((await stand.state()).drawings[0].name, "Polite");
    assert.equal((await stand.board("order=newest")).scores[1].name, "Polite");
  });

  test("the stalls of a level that has left the screen can still be seen", async (t) => {
    const stand = await openStand(t);
    await winAs(t, stand, "Early");
    const { levels: [{ key }] } = await stand.board();
    await stand.ask("settings", { level: "desk-3min" });
    await until("the desk", async () => (await stand.board()).levels[0].key === "desk-3min");
    const plan = await until("the plan", async () => {
      const answer = await stand.request(`plan?level=${key}`);
      return answer.status !== 503 && answer.json();
    });
    assert.deepEqual([plan.start_diameter, (await (await stand.ask(`rounds?level=${key}`)).json()).total], [0.25, 1]);
  });

  test("a block list that cannot be read is named on the operator's page", async (t) => {
    const stand = await openStand(t);
    writeFileSync(join(stand.dataFolder, "block-list.txt"), Buffer.from("kale\ncaf\xe9\n", "latin1"));
    const answer = await stand.request("block-list");
    assert.equal(answer.status, 409);
    for (const text of [await answer.text(), String((await stand.state()).warnings)]) assert.match(text, /block-list\.txt:2: .*UTF-8/);
  });

  test("a second game on the same data folder is refused by name", async (t) => {
    const { dataFolder } = await openStand(t);
    for (const args of [[], ["--stand"]]) {
      const link = ["--bind", LOOPBACK, "--port", await freePort(), "--data-dir", dataFolder];
      const second = await run(t, "korokoro", [...args, "--headless", "--seconds", 1, ...link]);
      assertOneLine(second, 1, new RegExp(`${dataFolder}: another Korokoro.*--data-dir`));
    }
  });
});
