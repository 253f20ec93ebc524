// Every screen of a stand, with its longest texts on the smallest phone, and its rarer ways.

import assert from "node:assert/strict";
import test from "node:test";

import { startStand } from "./mock.js";
import { tourStand } from "./stand-tour.js";
import { openPhone } from "./support/phone.js";
import { until } from "./support/waiting.js";

// What Safari's bars leave of the smallest iPhone and of a common one.
const SIZES = [[320, 454], [568, 260], [750, 340], [390, 664]];
const THUMB_PX = 48;

/** Runs in the page: what a thumb could not use, and whether the phone's name can be seen. */
function inspect(thumbPx) {
  for (const animation of document.getAnimations()) animation.cancel();
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => each.offsetWidth && each.offsetHeight);
  const fits = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
  };
  const isUsable = (button) => {
    const { left, top, width, height } = button.getBoundingClientRect();
    const isOnTop = button.contains(document.elementFromPoint(left + width / 2, top + height / 2));
    return fits(button) && isOnTop && Math.min(width, height) >= thumbPx;
  };
  const onCard = shown(".card button");
  const buttons = onCard.length ? onCard : shown("section :is(button, a, input), .can-rename #name-tag");
  return {
    hasButtons: buttons.length > 0,
    unusable: buttons.filter((button) => !isUsable(button)).map(({ textContent }) => textContent.trim()),
    showsName: shown("#name, #called-name").some((name) => name.textContent && fits(name)),
  };
}

for (const locale of ["en-GB", "ja-JP"]) {
  test(`in ${locale}, every button fits a thumb and the screen, and the name shows`, async (t) => {
    const mock = await startStand(t, "stage waiting");
    const phone = await openPhone(t, mock.joinUrl, { locale });
    await tourStand(mock, phone, async (screen) => {
      for (const [width, height] of SIZES) {
        await phone.page.setViewportSize({ width, height });
        const seen = await phone.page.evaluate(inspect, THUMB_PX);
        const wanted = { hasButtons: true, unusable: [], showsName: true };
        assert.deepEqual({ screen, width, ...seen }, { screen, width, ...wanted });
      }
    });
    assert.deepEqual(await phone.page.locator("[data-text]:empty").all(), []);
    assert.deepEqual(phone.errors, []);
  });
}

test("a result with no photograph still makes a postcard, which can be shared", async (t) => {
  const mock = await startStand(t, "result unsaved", "stage finished");
  const prepare = (page) =>
    page.addInitScript(() => {
      navigator.canShare = () => true;
      navigator.share = async ({ files: [file] }) => {
        const { width, height } = await createImageBitmap(file);
        window.shared = [file.name, file.type, width, height];
      };
    });
  const phone = await openPhone(t, mock.joinUrl, { prepare });
  await phone.act("openPostcard");
  await phone.tap("#postcard-share");
  const shared = await until("a shared file", () => phone.page.evaluate(() => window.shared));
  assert.deepEqual(shared, ["korokoro-postcard.png", "image/png", 1200, 1600]);
  const menuOpens = (image) =>
    image.dispatchEvent(new Event("contextmenu", { bubbles: true, cancelable: true }));
  assert.ok(await phone.page.$eval("#postcard", menuOpens));
});

test("the house phone stays awake, and leaves a menu that was abandoned", async (t) => {
  const mock = await startStand(t, "house on");
  const phone = await openPhone(t, mock.joinUrl);
  const isAwake = () => phone.page.$eval("#awake", (video) => !video.paused && video.offsetWidth > 0);
  await phone.waitFor({ screen: "choose", stand: "house" });
  await phone.act("startStick");
  await phone.waitFor({ screen: "lobby" });
  await until("the video to play", isAwake);
  await phone.act("editName");
  await phone.waitFor({ screen: "naming" });
  assert.ok(await isAwake());
  await phone.page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 30000;
  });
  await phone.waitFor({ screen: "lobby" });
});

test("a stand's file that fails to load is fetched again", async (t) => {
  const mock = await startStand(t, "stage waiting");
  const prepare = (page) => page.route(/stand-views\.js$/, (route) => route.abort(), { times: 1 });
  const phone = await openPhone(t, mock.joinUrl, { prepare });
  await phone.waitFor({ screen: "choose", stand: "visitor" });
  assert.equal(await phone.read("#place-badge"), "3rd in line");
});
