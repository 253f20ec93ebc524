// Two phones in Chromium and two native remotes play one round together, and one against each other.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { openPhone } from "../../remote/tests/support/phone.js";
import { run, start, temporaryFolder } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { startGame, writeJson } from "./game.js";
import { decodePng, shareOf } from "./png.js";

// Each player heads into a quarter of the floor that has a colour of its own.
const PLAYERS = [
  { way: [-1, 1], rgb: [255, 0, 0] },
  { way: [1, 1], rgb: [0, 0, 255] },
  { way: [-1, -1], rgb: [255, 0, 255] },
  { way: [1, -1], rgb: [0, 255, 255] },
];
const hex = (rgb) => `#${Buffer.from(rgb).toString("hex")}`;
const isLike = (wanted) => (...rgb) => wanted.every((value, index) => Math.abs(rgb[index] - value) < 70);

// The cubes lie between the first two quarters. A finger on each camera keeps it from turning.
const LEVEL = {
  rules: { growth: 2000, goal_diameter: 0.5 },
  ball: { diameter: 0.25 },
  kinds: { cube: { parts: [{ box: [0.03, 0.03, 0.03] }] } },
  scenery: [
    { box: [400, 0.2, 400], at: [0, -0.1, 0] },
    ...PLAYERS.map(({ way: [right, forward], rgb }) => (
      { box: [200, 0.002, 200], at: [100 * right, 0, -100 * forward], color: hex(rgb), glow: true, solid: false }
    )),
  ],
  props: [{ kind: "cube", at: [0, 0, -1], row: { count: 600, step: [0, 0, -0.1] } }],
};

for (const mode of ["together", "versus"]) {
  test(`four clients each steer and see their own ball, ${mode}`, async (t) => {
    const game = await startGame(t, { level: LEVEL, args: ["--party", mode] });
    const phones = [await openPhone(t, game.joinUrl)];
    phones.push(await openPhone(t, game.joinUrl, { beside: phones[0] }));
    for (const [place, phone] of phones.entries()) {
      await phone.playWithStick();
      await phone.waitForText("#player", new RegExp(`${place + 1}`));
    }
    const frames = [];
    for (const place of [2, 3]) {
      const input = writeJson(game.folder, `${place}.json`, [{ at: 0, stick: PLAYERS[place].way, touch: [0.5, 0.5] }]);
      const folder = join(game.folder, `frames-${place}`);
      const args = ["--code", game.code, "--headless", "--rate", 10, "--input", input, "--frames", folder];
      const remote = start(t, "korokoro-remote", [game.address, ...args]);
      frames[place] = () => readdirSync(folder).sort().map((name) => join(folder, name));
      await until("its first frames", () => remote.running && readdirSync(game.folder).includes(`frames-${place}`)
        && frames[place]().length > 1);
    }

    for (const [place, phone] of phones.entries()) {
      await phone.waitFor({ phase: "playing" });
      await phone.touch(1, [0.5, 0.3]);
      await phone.holdStick(PLAYERS[place].way.map((value) => 0.7 * value));
    }

    const seesOwnQuarter = async (place) => {
      const passes = isLike(PLAYERS[place].rgb);
      if (place >= 2) return shareOf(decodePng(readFileSync(frames[place]().at(-2))), passes, [0, 0.6, 1, 1]) > 0.85;
      const corners = await Promise.all([0.05, 0.95].map((x) => phones[place].readPicture([x, 0.95])));
      return corners.every(({ color }) => passes(...color));
    };
    await until("four different views", async () => (await Promise.all([0, 1, 2, 3].map(seesOwnQuarter))).every(Boolean));
    await game.waitForTick("the first ball to draw level with the cubes", ({ ball: [, , z] }) => z < -1.5);
    await phones[0].holdStick([1, 0]);
    await phones[0].waitFor({ phase: "won" });
    await phones[1].waitFor({ phase: mode === "together" ? "won" : "timeUp" });

    await game.stop();
    const { outcome, leader, balls } = game.report();
    assert.deepEqual([outcome, leader], ["won", 0]);
    assert.deepEqual(balls.map(({ ball: [x, , z] }) => [Math.sign(x), -Math.sign(z)]), PLAYERS.map(({ way }) => way));
    assert.deepEqual(phones.flatMap(({ errors }) => errors), []);
  });
}

test("a party of bots is reproduced by its replay", async (t) => {
  const replay = writeJson(temporaryFolder(t), "round.replay", "");
  const party = ["desk-3min", "--party", "versus", "--players", 4, "--skill", "casual", "--seconds", 25];
  const played = JSON.parse((await run(t, "korokoro-sim", [...party, "--record", replay, "--json"])).stdout);
  assert.ok(played.balls.every(({ picked }) => picked > 0));
  const again = await run(t, "korokoro-sim", ["--replay", replay, "--json"]);
  assert.deepEqual([again.status, JSON.parse(again.stdout).hash], [0, played.hash]);
});
