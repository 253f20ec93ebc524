// The menu of levels, the collection and the settings, from the phone page against the real game.

import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";

import { openPhone } from "../../remote/tests/support/phone.js";
import { startHost, temporaryFolder } from "../../remote/tests/support/programs.js";
import { readJson } from "./game.js";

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
  await row("Collection").tap();
  await phone.waitForText("#home-title", /Collection\s+[1-9]\d* \/ 2\d\d/);
  await row("Back").tap();
  await row("Settings").tap();
  await row("Language").tap();
  await row("English").tap();
  await row("もどる").tap();
  await row("おにわ").tap();
  await row("のんびり").tap();
  await phone.waitFor({ phase: "playing" });
  assert.equal(await phone.read("#size-number"), "20.0");
  assert.equal(await phone.page.locator("#clock:visible, #home:visible").count(), 0);

  await game.stop();
  const kept = readJson(join(dataFolder, "home.json"));
  assert.deepEqual([kept.level, kept.settings.language, phone.errors], ["garden", "ja", []]);
  assert.ok(kept.collection.length > 0);
});
