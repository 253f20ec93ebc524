// The coach on the phone page, against the real game.

import assert from "node:assert/strict";
import test from "node:test";

import { openPhone } from "../../remote/tests/support/phone.js";
import { until } from "../../remote/tests/support/waiting.js";
import { isSign, startGame, yard } from "./game.js";

const waitFor = (phone, selector, state = "visible") => phone.page.locator(selector).waitFor({ state, timeout: 90000 });
const showsArrow = async (phone) => isSign(...(await phone.readPicture([0.5, 0.43])).color);

test("an idle player is taught, then hinted in Japanese, and turns hints off", async (t) => {
  const game = await startGame(t, { level: { ...yard(), rules: { growth: 100 } } });
  const phone = await openPhone(t, game.joinUrl, { locale: "ja-JP" });
  await phone.playWithTilt();
  await waitFor(phone, "#roll-lesson .tray");
  await waitFor(phone, "#hint");
  assert.ok(game.ticks().at(-1).t > 9.9);
  assert.equal(await phone.page.textContent("#hint"), "あと2個のサイコロで、木箱もくっつく");
  assert.equal(await phone.page.locator(".lesson:visible, #restart:visible").count(), 0);
  await until("the arrow", () => showsArrow(phone));

  await phone.press("pause");
  await phone.press("hints");
  await waitFor(phone, "#hints-switch:has-text('ヒントを出す')");
  await phone.press("confirm");
  await phone.waitFor({ phase: "playing" });
  await phone.waitForFrames(20);
  assert.deepEqual([await phone.page.textContent("#hint"), await showsArrow(phone), phone.errors], ["", false, []]);
});

test("a lesson steps aside, a bump says what it needs, and a dead end offers a restart", async (t) => {
  const level = yard();
  const game = await startGame(t, { level: { ...level, rules: {}, props: level.props.filter(({ kind }) => kind === "crate") } });
  const phone = await openPhone(t, game.joinUrl);
  await phone.playWithStick();
  await waitFor(phone, "#roll-lesson svg.for-stick");
  await phone.holdStick([1, 0]);
  await waitFor(phone, "#near-miss:has-text('Crate'):has-text('sticks at 31.1 cm')");
  await waitFor(phone, "#roll-lesson", "hidden");
  await phone.holdStick(null);

  await waitFor(phone, "#hint:has-text('Nothing')");
  const before = game.ticks().length;
  await phone.press("restart");
  await game.waitForTick("a new round", ({ tick }) => tick === 1, before);
  await waitFor(phone, "#roll-lesson");
  assert.deepEqual(phone.errors, []);
});
