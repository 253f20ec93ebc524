// The phone page at a stand, against the mock: the call, the seat, and what waiting costs the link.

import assert from "node:assert/strict";
import test from "node:test";

import { startStand } from "./mock.js";
import { openPhone } from "./support/phone.js";
import { until } from "./support/waiting.js";

async function queueUp(t, options) {
  const mock = await startStand(t, "stage waiting");
  const phone = await openPhone(t, mock.joinUrl, options);
  await phone.waitFor({ screen: "choose", stand: "visitor" });
  await phone.act("startStick");
  await phone.waitFor({ screen: "queue" });
  return { mock, phone };
}

/** Runs in the page, before its own scripts. Each send is noted with its time and its messages' types. */
function spy() {
  Object.assign(window, { buzzes: 0, notes: 0, sends: [] });
  navigator.vibrate = (pattern) => (window.buzzes += Array.isArray(pattern));
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (...args) {
    window.notes += this.context.state === "running";
    return start.apply(this, args);
  };
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (bytes) {
    const types = [];
    for (let at = 0; at < bytes.length; at += 5 + bytes[at + 4]) types.push(bytes[at]);
    window.sends.push({ ms: performance.now(), types });
    return send.call(this, bytes);
  };
}

test("a waiting phone says little, and a called one flashes, rings and buzzes", async (t) => {
  const WISH = 15;
  const { mock, phone } = await queueUp(t, { prepare: (page) => page.addInitScript(spy) });
  const { page } = phone;
  await phone.waitFor({ transport: "socket" });
  await page.evaluate(() => (window.sends = []));
  await phone.waitForFrames(6);
  const sends = await page.evaluate(() => window.sends);
  const seconds = (sends.at(-1).ms - sends[0].ms) / 1000;
  assert.ok(sends.length <= 2.5 * seconds + 2, `${sends.length} sends in ${seconds} s`);
  assert.deepEqual(mock.inputs(), []);
  assert.deepEqual(await page.evaluate(() => [window.buzzes, window.notes]), [0, 0]);

  for (const command of ["due 12", "stage called"]) mock.type(command);
  await phone.waitFor({ screen: "called" });
  await phone.waitForText("#answer-seconds", /^12$/);
  await until("a sound and a second buzz", () => page.evaluate(() => window.notes && window.buzzes > 1));
  const flashes = () => page.$eval("#called", (called) => called.getAnimations().length);
  assert.equal(await flashes(), 1);
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await flashes(), 0);

  // A wish that is not heard is repeated.
  mock.type("deaf on");
  mock.type("remark passed-over");
  await phone.waitForText("#queue-remark", /one more/);
  await page.evaluate(() => (window.sends = []));
  await phone.touch(0, [0.05, 0.95]);
  const countTries = (type) => window.sends.filter(({ types }) => types.includes(type)).length;
  await until("three tries", async () => (await page.evaluate(countTries, WISH)) >= 3);
  assert.deepEqual(phone.errors, []);
});

test("a second scan keeps the seat, and a page that was left does not fight for it", async (t) => {
  const { mock, phone } = await queueUp(t);
  await phone.rename("rude");
  await phone.waitForText("#name-problem", /can’t be shown/);
  await phone.rename("あ".repeat(17));
  await phone.waitForText("#name-problem", /too long/);
  await phone.rename("مريم <b>");
  await phone.waitFor({ screen: "queue" });

  const second = await phone.scanAgain(mock.joinUrl);
  await phone.waitFor({ link: "elsewhere" });
  await second.waitFor({ screen: "queue", link: "joined" });
  assert.equal(await second.read("#name"), "مريم <b>");

  // Safari keeps a page running under its warning. So does Chromium, for an answer with no content.
  await second.page.route(/^https:/, (route) => route.fulfill({ status: 204 }));
  await second.act("chooseTilt");
  const [request] = await Promise.all([second.page.waitForRequest(/^https:/), second.act("goSecure")]);
  const token = await second.page.evaluate(() => localStorage.getItem("korokoro-token"));
  let hellos = 0;
  second.page.on("request", (each) => (hellos += each.url().includes("/link/send/01")));
  const secure = await phone.scanAgain(mock.joinUrl.replace(/\?.*/, "ball.svg"));
  await secure.page.goto(`${request.url()}#token=${token}`).catch(() => {}); // it meets the warning
  await secure.passWarning();
  await second.waitFor({ link: "elsewhere" });
  await secure.waitFor({ screen: "ready", stand: "visitor" });
  assert.deepEqual([await secure.read("#name"), hellos], ["مريم <b>", 0]);

  await second.act("playHere");
  await second.waitFor({ screen: "choose", link: "joined" });
  await secure.waitFor({ link: "elsewhere" });
  assert.deepEqual([phone, second, secure].flatMap(({ errors }) => errors), []);
});

test("with storage blocked, a reload and backing out of the warning keep the seat", async (t) => {
  const block = () => {
    const get = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  };
  const { phone } = await queueUp(t, { prepare: (page) => page.addInitScript(block) });
  await phone.rename("Mine");
  await phone.waitFor({ screen: "queue" });
  await phone.page.reload();
  await phone.waitFor({ screen: "queue" });
  await phone.goToWarning();
  await phone.page.goBack();
  await phone.waitFor({ screen: "choose", stand: "visitor" });
  assert.deepEqual([await phone.read("#name"), phone.errors], ["Mine", []]);
});
