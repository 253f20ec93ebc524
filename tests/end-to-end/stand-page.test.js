// Visitors' phones at the real stand, in Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { openPhone } from "../../remote/tests/support/phone.js";
import { until } from "../../remote/tests/support/waiting.js";
import { answerCall, openStand, rollByStick, rollByTilt } from "./stand-phones.js";

const HOSTILE = "<img src=x>'&\"";
const SMALL = { width: 320, height: 568 };

/** Runs in the page: how green the middle of a postcard's photograph is, and how far it is from `photo`. */
async function comparePostcard([bytes, photoUrl]) {
  const CELLS = 40;
  const file = new Blob([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))]);
  const card = await createImageBitmap(file);
  const photo = await createImageBitmap(await (await fetch(photoUrl)).blob());
  // The middle 600 of the 860 pixels that the photograph takes, clear of the stickers.
  const middle = (draw) => {
    const pen = new OffscreenCanvas(CELLS, CELLS).getContext("2d");
    pen.setTransform(CELLS / 600, 0, 0, CELLS / 600, CELLS / 2, CELLS / 2);
    draw(pen);
    return pen.getImageData(0, 0, CELLS, CELLS).data;
  };
  const wanted = middle((pen) => pen.drawImage(photo, -430, -430, 860, 860));
  const got = middle((pen) => {
    pen.rotate((2.5 * Math.PI) / 180);
    pen.drawImage(card, -600, -640);
  });
  const isGreen = (_, at) => at % 4 === 1 && got[at] > got[at - 1] + 40 && got[at] > got[at + 1] + 40;
  return {
    size: [card.width, card.height],
    greenShare: got.filter(isGreen).length / CELLS ** 2,
    difference: got.reduce((sum, value, at) => sum + Math.abs(value - wanted[at]), 0) / got.length,
  };
}

async function assertResultAndPostcard(phone, likeness) {
  const { page } = phone;
  await phone.waitFor({ screen: "outcome" });
  assert.match(await phone.read("#outcome-size"), /^25\.\d\scm$/);
  assert.match(await phone.read("#outcome-likeness"), likeness);
  assert.match(await phone.read("#outcome-haul"), /× 3/);
  assert.match(await phone.read("#outcome-place"), /[123]/);
  const photoUrl = await page.locator('#outcome-photo[src^="/photo/"]').getAttribute("src");
  await phone.act("openPostcard");
  const [download] = await Promise.all([page.waitForEvent("download"), phone.tap("#postcard-save")]);
  assert.match(download.suggestedFilename(), /^korokoro-\d+\.png$/);
  const png = readFileSync(await download.path());
  assert.equal(png.toString("latin1", 0, 8), "\x89PNG\r\n\x1a\n");
  const seen = await page.evaluate(comparePostcard, [png.toString("base64"), photoUrl]);
  assert.deepEqual(seen.size, [1200, 1600]);
  assert.ok(seen.greenShare > 0.2 && seen.difference < 4, JSON.stringify(seen));
  await until("the picture to hold", () => page.$eval("#postcard", (image) => image.naturalWidth === 1200));
  assert.deepEqual(phone.errors, []);
}

test("three phones go through join, queue, round, result and postcard", async (t) => {
  const stand = await openStand(t);
  const sticks = await openPhone(t, stand.joinUrl, { size: SMALL });
  await sticks.waitFor({ screen: "choose", stage: "called" });
  await sticks.playWithStick(); // one tap
  await sticks.waitFor({ phase: "playing" });
  await sticks.press("pause");
  await sticks.act("changeControls");
  await stand.waitForVisitor(await sticks.read("#name"), { stage: "playing", setting_up: true });

  const tilts = await openPhone(t, stand.joinUrl, { locale: "ja-JP", beside: sticks });
  await tilts.waitFor({ screen: "choose", stage: "waiting" });
  await tilts.rename(HOSTILE);
  await tilts.waitFor({ screen: "choose" });
  const backsOut = await openPhone(t, stand.joinUrl, { beside: sticks });
  await backsOut.waitFor({ screen: "choose", stage: "waiting" });
  const name = await backsOut.read("#name");

  await tilts.goSecure();
  await tilts.waitFor({ stand: "visitor" });
  await tilts.act("startTilt");
  await tilts.setAccel([0, 4, 9]);
  await tilts.waitFor({ screen: "queue", mode: "tilt" });
  assert.deepEqual([await tilts.read("#name"), await tilts.read("#place")], [HOSTILE, "1"]);
  assert.equal(await tilts.page.locator('img[src="x"]').count(), 0);

  await backsOut.goToWarning();
  await stand.waitForVisitor(name, { place: 2, setting_up: true });
  await backsOut.page.goBack();
  await backsOut.waitFor({ screen: "choose", stand: "visitor" });
  await backsOut.act("startStick");
  await stand.waitForVisitor(name, { place: 2, setting_up: false });
  await backsOut.page.reload();
  await backsOut.waitFor({ screen: "queue" });
  assert.deepEqual([await backsOut.read("#name"), await backsOut.read("#place")], [name, "2nd"]);
  await backsOut.waitForFrames(1);
  const unlock = await backsOut.freeze();

  await sticks.playWithStick();
  await sticks.press("confirm");
  await rollByStick(sticks);
  await stand.waitForVisitor(name, { stage: "waiting" }, ({ link }) => link.unheard_seconds > 1);
  await answerCall(tilts);
  await unlock();
  await backsOut.waitForText("#place", /^1st$/);
  await rollByTilt(tilts, [0, 4, 9], [0, 0, 9.81]);
  await answerCall(backsOut);
  await rollByStick(backsOut);

  await assertResultAndPostcard(sticks, /^As big as a football$/);
  await assertResultAndPostcard(tilts, /^サッカーボール/);
  await assertResultAndPostcard(backsOut, /^As big as a football$/);
  assert.equal((await stand.visitors()).length, 3);
  await backsOut.act("goBack");
  await backsOut.tap('a[href^="/board?score="]');
  await backsOut.page.getByText(HOSTILE).first().waitFor();
});

test("the house phone is set up once, and each person gets a fresh name and neutral", async (t) => {
  const stand = await openStand(t);
  const phone = await openPhone(t, stand.joinUrl, { size: SMALL });
  await phone.waitFor({ screen: "choose", stage: "called" });
  await stand.markAsHouse(await phone.read("#name"));
  await phone.waitFor({ stand: "house" });
  await phone.goSecure();
  await phone.waitFor({ stand: "house" });
  await phone.act("startTilt");
  await phone.setAccel([0, 7, 7]);
  await phone.waitFor({ screen: "lobby" });

  await phone.page.reload();
  await phone.waitFor({ screen: "lobby", mode: "tilt" });
  const names = [];
  // The second person's lean is the first one's rest.
  for (const [grip, lean] of [[[0, 4, 9], [0, 0, 9.81]], [[0, 7, 7], [0, 4, 9]]]) {
    await phone.setAccel(grip);
    await phone.page.locator('[data-action="askForTurn"]:visible').waitFor();
    const offered = await phone.page.locator("a:visible, button:visible").evaluateAll((all) =>
      all.map(({ dataset }) => dataset.action),
    );
    assert.deepEqual(offered, ["askForTurn", "editName"]);
    await phone.act("askForTurn");
    await rollByTilt(phone, grip, lean);
    names.push(await phone.read("#name"));
  }
  assert.notEqual(names[0], names[1]);
  assert.deepEqual(phone.errors, []);
});
