// The menu of levels, the collection and the settings, from the phone page against the real game.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { greet } from "../../remote/tests/conformance/links.js";
import { openPhone } from "../../remote/tests/support/phone.js";
import { startHost, temporaryFolder } from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { readJson, startGame } from "./game.js";
import { decodePng, shareOf } from "./png.js";

test("a first launch offers the desk, and a phone chooses from there", async (t) => {
  const dataFolder = temporaryFolder(t);
  const game = await startHost(t, "korokoro", ["--headless", "--window", "480x270"], { dataFolder });
  const phone = await openPhone(t, game.joinUrl);
  const row = (text) => phone.page.locator("#home-rows button", { hasText: text });
  await phone.playWithStick();
  await phone.waitFor({ phase: "playing" });
  assert.equal(await phone.read("#size-number"), "5.0");
  await phone.holdStick([0, 1]);
  await phone.waitForText("#message", /\w/);
  await phone.holdStick(null);

  await phone.press("pause");
  await phone.press("menu");
  await phone.page.waitForFunction(() => [...document.querySelectorAll("#home img")].some((img) => img.naturalWidth));
  await row("Settings and collection").tap();
  await row(/^Collection\s*\d/).tap();
  await phone.waitForText("#home-title", /Collection\s+[1-9]\d* \/ 4\d\d/);
  const card = new URL(await phone.page.locator("#home-cards img").first().getAttribute("src"), game.joinUrl);
  const picture = decodePng(Buffer.from(await (await fetch(card)).arrayBuffer()));
  assert.ok(shareOf(picture, (...rgb) => rgb.some((value, at) => value !== picture.rows[0][at])) > 0.02, "its picture is blank");
  await row("Back").tap();
  await phone.waitForText("#home-title", /and collection/);
  await row("Settings").tap();
  await row("Language").tap();
  await row("English").tap();
  await row("Español").tap();
  await row("日本語").waitFor();
  const saved = join(dataFolder, "home.json");
  await until("a save with no Back", () => existsSync(saved) && readJson(saved).settings.language === "ja");
  await row(/^Back/).tap();
  await phone.waitForText("#home-title", /and collection/);
  await row(/^Back/).tap();
  await row("The garden").tap();
  await row("No clock").tap();
  await row("Yes, start").tap();
  await phone.waitFor({ phase: "playing" });
  assert.equal(await phone.read("#size-number"), "20.0");
  assert.equal(await phone.page.locator("#clock:visible, #home:visible").count(), 0);

  await game.stop();
  const kept = readJson(saved);
  assert.deepEqual([kept.level, kept.settings.language, phone.errors], ["garden", "ja", []]);
  assert.ok(kept.collection.length > 0);
});

test("a tab that is closed mid-round and opened again has the ball, and a hang-up saves its finds", async (t) => {
  const game = await startGame(t);
  const first = await openPhone(t, game.joinUrl);
  await first.playWithStick();
  await first.waitFor({ phase: "playing" });
  const other = await openPhone(t, game.joinUrl, { beside: first });
  await other.playWithStick();
  await other.waitFor({ phase: "watching" });
  await first.page.close();

  const again = await first.scanAgain(game.joinUrl);
  await again.waitFor({ screen: "play", phase: "playing" });
  await again.holdStick([0, 1]);
  await game.waitForEvent("stick");
  assert.equal((await game.stop("SIGHUP")).status, 0);
  assert.deepEqual(readJson(join(game.dataFolder, "home.json")).collection.map(({ kind }) => kind), ["cube"]);
});

test("--no-hints holds at home, where the saved setting has them on", async (t) => {
  for (const [args, isOff] of [[[], 0], [["--no-hints"], 1]]) {
    const link = await greet(t, await startGame(t, { args }), "native");
    assert.equal((await link.find("STATUS")).hints_off, isOff);
  }
});
