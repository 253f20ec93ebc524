// The journey, its keepsakes and a replay, from the phone page against the real game.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { openPhone } from "../../remote/tests/support/phone.js";
import { startHost, temporaryFolder } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";

const CLOTH = { x: 0, z: 0.15, firstRadius: 0.15, lastRadius: 0.55, ticks: 30 * 120 };

async function visit(t, dataFolder) {
  const trace = join(temporaryFolder(t), "trace.jsonl");
  const game = await startHost(t, "korokoro", ["--headless", "--window", "480x270", "--trace", trace], { dataFolder });
  const phone = await openPhone(t, game.joinUrl);
  await phone.playWithStick();
  await phone.waitFor({ phase: "playing" });
  await phone.press("pause");
  await phone.press("menu");
  const row = (text) => phone.page.locator("#home-rows button", { hasText: text });
  const lastTick = () => JSON.parse(readFileSync(trace, "utf8").slice(-4000).split("\n").at(-2));
  return { game, phone, row, lastTick };
}

/** The stick that leads round the tea cloth in a widening spiral. */
function stickFor({ tick, ball: [x, , z], heading }) {
  const [outX, outZ] = [x - CLOTH.x, z - CLOTH.z];
  const wanted = CLOTH.firstRadius + (CLOTH.lastRadius - CLOTH.firstRadius) * Math.min(tick / CLOTH.ticks, 1);
  const outward = Math.atan2(-outX, -outZ);
  const turn = outward + Math.PI / 2 + Math.atan(8 * (Math.hypot(outX, outZ) - wanted)) - (heading * Math.PI) / 180;
  return [-0.8 * Math.sin(turn), 0.8 * Math.cos(turn)];
}

test("a mission that is won from the phone opens the next, and is all there after a restart", async (t) => {
  const dataFolder = temporaryFolder(t);
  const first = await visit(t, dataFolder);
  const { phone, row } = first;
  await row("The journey").tap();
  await row("A first glimmer").tap();
  assert.match(await row("Pocket money").innerText(), /Needs 1 more/);
  await row("Tea time").tap();
  await row("Yes, start").tap();
  await phone.waitForText("#speech", /Madam Mothwick.*\n.*crumbs/);
  assert.match(await phone.read("#home-cards"), /★☆☆\s*10.0 cm/);
  await row("Roll!").tap();
  await phone.waitForText("#goal", /^Reach 10.0/);
  await phone.waitFor({ phase: "playing" });
  while (await phone.page.locator("#result").isHidden()) {
    await phone.holdStick(stickFor(first.lastTick()));
    await sleep(100);
  }
  await phone.holdStick(null);
  assert.match(await phone.read("#result-summary"), /^★/);
  await phone.waitForText("#speech", /\w.*\n\w/);
  await phone.press("menu");
  await row(/Pocket money\s*☆☆☆/).waitFor();
  assert.equal((await first.game.stop()).status, 0);
  assert.deepEqual(phone.errors, []);

  const again = await visit(t, dataFolder);
  await again.row(/The journey\s*★ [123] \/ 75/).tap();
  await again.row("A first glimmer").tap();
  await again.row(/Tea time\s*★/).waitFor();
  await again.row(/Pocket money\s*☆☆☆/).waitFor();
  await again.row("Back").tap();
  await again.phone.waitForText("#home-title", /The journey/);
  await again.row("Back").tap();

  await again.row("Settings and collection").tap();
  await again.row("Replays").tap();
  await again.row("Tea time").tap();
  await again.row("Yes, start").tap();
  await again.row("Pause").tap();
  await again.row("Resume").waitFor();
  await again.row("On 10 s").tap();
  await until("ten seconds on", () => again.lastTick().tick > 10 * 120);
  assert.equal((await again.game.stop()).status, 0);
});
