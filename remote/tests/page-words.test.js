// What the page tells a player, against the mock: the goal, a result, trouble, and the collection.

import assert from "node:assert/strict";
import test from "node:test";

import { startMock, startStand } from "./mock.js";
import { openPhone } from "./support/phone.js";
import { until } from "./support/waiting.js";

/** Whether nothing is drawn over the middle of that element. */
const isOnTop = (phone, selector) =>
  phone.page.$eval(selector, (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    element.style.pointerEvents = "auto";
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

async function play(t, options) {
  const mock = await startMock(t, ["--force", "phase playing"], { stdin: "pipe" });
  const phone = await openPhone(t, mock.joinUrl, options);
  return { phone, force: (...commands) => mock.child.stdin.write(`${commands.join("\n")}\n`) };
}

test("the page states the goal, says who won a party, and holds still when asked", async (t) => {
  const { phone, force } = await play(t);
  await phone.playWithStick();
  await phone.page.locator("#goal", { hasText: /^Reach \d/ }).waitFor();
  force("player 2", "phase time-up");
  await phone.page.locator("#result-summary", { hasText: "2nd of 4" }).waitFor();
  assert.equal(await phone.read("#result-heading"), "Player 3 wins!");

  const moving = () => phone.page.evaluate(() => document.getAnimations().length);
  force("auto", "phase playing", "lesson both");
  await until("an animation", moving);
  force("still on");
  await until("none", async () => (await moving()) === 0);
});

test("the host's words are plain text on a result's card, which stays whole either way up", async (t) => {
  const { phone, force } = await play(t);
  await phone.playWithStick();
  force("phase won", "host on", "collection on");
  await phone.page.locator("#home #speech", { hasText: "Not <b>that</b> & not" }).waitFor();
  force("collection off");
  await phone.page.locator("#result #speech", { hasText: "Is that my cat?" }).waitFor();
  for (const angle of [0, 90]) {
    await phone.rotate(angle);
    const { y, height } = await phone.page.locator("#result .card").boundingBox();
    assert.ok(y >= 0 && y + height <= phone.page.viewportSize().height, `${y}, ${height}`);
  }
});

test("the page draws the collection itself, whole either way up", async (t) => {
  const { phone, force } = await play(t);
  await phone.playWithStick();
  force("phase paused", "collection on");
  await phone.page.locator("#home-cards li", { hasText: '<b>Tom & "Jerry"</b>' }).waitFor();
  for (const angle of [0, 90]) {
    await phone.rotate(angle);
    const fitting = await phone.page.$$eval("#home-cards li", (cards) =>
      cards.map((card) => card.getBoundingClientRect()).filter(({ left, right }) => left >= 0 && right <= innerWidth).length);
    assert.equal(fitting, 20);
  }
});

test("a list that has just come takes no tap, and then it does", async (t) => {
  const { phone, force } = await play(t);
  await phone.playWithStick();
  // Looked at in the page as the list changes, since a tap from here could come too late.
  await phone.page.evaluate(() => {
    const rows = document.getElementById("home-rows");
    new MutationObserver(() => {
      if (rows.firstChild) window.takenAtFirst ??= getComputedStyle(rows.firstChild).pointerEvents;
    }).observe(rows, { childList: true });
  });
  force("phase paused", "collection on");
  await phone.page.locator("#home-rows button").first().tap();
  assert.equal(await phone.page.evaluate(() => window.takenAtFirst), "none");
});

test("the reason for getting the stick is over the pause card", async (t) => {
  const { phone, force } = await play(t, { sensor: false });
  force("phase paused");
  await phone.goSecure();
  await phone.act("startTilt");
  await phone.waitFor({ mode: "stick", phase: "paused" });
  await phone.waitForText("#notice", /stick/);
  assert.ok(await isOnTop(phone, "#notice"));
});

test("at a stand, an answered call stops ringing, a party has options, and trouble is on top", async (t) => {
  const mock = await startStand(t, "stage waiting");
  const phone = await openPhone(t, mock.joinUrl);
  await phone.waitFor({ screen: "choose", stand: "visitor" });
  await phone.act("startStick");
  for (const command of ["answered on", "stage called"]) mock.type(command);
  await phone.waitFor({ screen: "answered" });

  for (const command of ["stage playing", "phase playing", "player 2"]) mock.type(command);
  await phone.waitForText("#player", /2/);
  await phone.press("pause");
  for (const action of ["changeControls", "leave"]) await phone.page.locator(`#paused [data-action="${action}"]`).waitFor();

  for (const command of ["result party", "stage finished"]) mock.type(command);
  await phone.waitForText("#outcome-summary", /^Brave Plum wins! 2nd of 4/);
  assert.match(await phone.read("#outcome-place"), /70,?123.*100,?456/);
  await mock.stop("SIGKILL");
  await until("the trouble to be on top", () => isOnTop(phone, "#trouble .card"));
});

test("trouble is over the queue's view of the game", async (t) => {
  const mock = await startStand(t, "stage waiting");
  const phone = await openPhone(t, mock.joinUrl);
  await phone.waitFor({ screen: "choose", stand: "visitor" });
  await phone.act("startStick");
  await phone.waitFor({ screen: "queue" });
  await mock.stop("SIGKILL");
  await phone.page.locator("#trouble .card").waitFor();
  const isCovered = (peephole) => {
    const { x, y, width, height } = peephole.getBoundingClientRect();
    return Boolean(document.elementFromPoint(x + width / 2, y + height / 2).closest("#trouble"));
  };
  assert.ok(await phone.page.$eval("#peephole", isCovered));
});

test("a postcard outlasts the browser's Back, playing again and a reload", async (t) => {
  const mock = await startStand(t, "stage waiting");
  const phone = await openPhone(t, mock.joinUrl);
  await phone.waitFor({ screen: "choose", stand: "visitor" });
  await phone.act("startStick");
  for (const command of ["result won", "stage finished"]) mock.type(command);
  const openPostcard = async () => {
    await phone.act("openPostcard");
    await until("the postcard", () => phone.page.$eval("#postcard", (image) => image.naturalWidth === 1200));
  };
  await openPostcard();
  await phone.page.goBack();
  await phone.waitFor({ screen: "outcome" });
  await phone.page.locator('#outcome a[href="/board?score=1"]').waitFor();

  for (const command of ["auto", "stage waiting"]) mock.type(command);
  await phone.waitFor({ screen: "queue" });
  await phone.page.reload();
  await phone.waitFor({ screen: "queue" });
  await openPostcard();
  assert.deepEqual(phone.errors, []);
});
