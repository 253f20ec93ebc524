// The phone page in Chromium, against the mock.

import assert from "node:assert/strict";
import test from "node:test";

import { isNear, startMock } from "./mock.js";
import { startBystander } from "./support/bystander.js";
import { IPHONE, openPhone } from "./support/phone.js";
import { until } from "./support/waiting.js";

const CARD_BALL = [0x4c, 0xc9, 0x3f];

test("the touch stick plays a whole round over HTTP", async (t) => {
  const mock = await startMock(t, ["--round-seconds", 20], { code: "a+b &/é#" });
  const phone = await openPhone(t, mock.joinUrl);
  await phone.waitFor({ screen: "choose", phase: "title" });
  assert.deepEqual(mock.inputs(), []);
  assert.equal((await phone.state()).frames, 0);

  await phone.playWithStick();
  await phone.waitFor({ phase: "countdown" });
  await phone.holdStick([0, 1]);
  await phone.drag([0.25, 0.3], [0.75, 0.3]);
  const both = await mock.waitForInput(({ touch, touching }) => !touching && isNear(touch, [0.75, 0.3], 0.01));
  assert.ok(isNear(both.stick, [0, 1]) && isNear(both.touch_start, [0.25, 0.3], 0.01));
  await until("the card's ball to move up", async () => isNear((await phone.readPicture([0.5, 0.33])).color, CARD_BALL));
  const { size } = await phone.readPicture();
  assert.ok(isNear([size[0] / size[1]], [1]), `upright, the picture is ${size}`);
  await phone.holdStick(null);

  await phone.waitFor({ phase: "playing", transport: "socket" });
  for (const button of ["dash", "turn", "view", "pause"]) await phone.press(button);
  await phone.waitFor({ phase: "paused" });
  await phone.press("confirm");
  await mock.waitForInput(({ presses, stick }) => isNear(presses, [1, 1, 0, 1, 1, 1]) && isNear(stick, [0, 0]));
  await phone.waitFor({ phase: "playing" });

  // On a small screen the result opens under the thumb, and lifting it must not play again.
  await phone.page.setViewportSize({ width: 360, height: 560 });
  await phone.holdStick([0, 1]);
  await phone.waitFor({ phase: "won" });
  await phone.page.locator("#result button[data-press=confirm]").waitFor();
  await phone.holdStick(null);
  await phone.waitForFrames(10);
  assert.equal((await phone.state()).phase, "won");
  assert.match(await phone.page.innerText("#result"), /1\.20 m\s+Time: 0:\d\d\s+12 things/);
  await phone.press("confirm");
  await phone.waitFor({ phase: "countdown" });
  assert.deepEqual(phone.errors, []);
});

test("tilt works over HTTPS in the same seat, upright and sideways", async (t) => {
  const mock = await startMock(t);
  const phone = await openPhone(t, mock.joinUrl);
  await phone.playWithTilt();
  assert.match(phone.page.url(), /^https:[^#]+$/);
  await phone.setAccel([0, -4, 9]);
  await mock.waitForInput(({ accel, stick }) => isNear(accel, [0, -4, 9]) && !stick);
  await phone.waitFor({ transport: "socket" });

  // With the top edge to the left, lowering that edge is leaning left.
  await phone.rotate(90);
  await mock.waitForInput(({ accel }) => isNear(accel, [4, 0, 9]));
  await until("a wide picture", async () => (await phone.readPicture()).size[0] === 960);
  await phone.rotate(270);
  await mock.waitForInput(({ accel }) => isNear(accel, [-4, 0, 9]));
  await phone.rotate(0);
  await phone.setOrientation({ beta: -30, gamma: 30 });
  await mock.waitForInput(({ accel }) => isNear(accel, [-4.25, -4.9, 7.36]));
  assert.deepEqual(mock.phoneIds(), [1]);
  assert.deepEqual([phone.errors, (await mock.stop()).stderr], [[], ""]);
});

test("a WebSocket that hangs costs nothing", async (t) => {
  const mock = await startMock(t);
  let swallowed = 0;
  // The game's end opens and sends, but nothing reaches the page.
  const prepare = (page) =>
    page.routeWebSocket(/socket/, (socket) => socket.connectToServer().onMessage(() => swallowed++));
  const phone = await openPhone(t, mock.joinUrl, { prepare });
  await phone.playWithStick();
  await until("the trial frame", () => swallowed);
  await phone.waitForFrames(20);
  await phone.holdStick([-1, 0]);
  await mock.waitForInput(({ stick }) => isNear(stick, [-1, 0]));
  assert.equal((await phone.state()).transport, "requests");
});

test("refused permission or no sensor falls back to the stick, with the reason", async (t) => {
  const refuse = (page) =>
    page.addInitScript(() => {
      if (window.DeviceOrientationEvent) DeviceOrientationEvent.requestPermission = async () => "denied";
    });
  const mock = await startMock(t);
  const cases = [
    [{ sensor: false }, /Advanced/, /No motion sensor/],
    [{ prepare: refuse, userAgent: IPHONE }, /Show Details/, /refused/],
  ];
  let phone;
  for (const [options, firstTap, reason] of cases) {
    phone = await openPhone(t, mock.joinUrl, options);
    await phone.waitFor({ screen: "choose" });
    assert.match(await phone.page.textContent("#warning"), firstTap);
    await phone.goSecure();
    await phone.tap('[data-action="startTilt"]');
    await phone.waitFor({ screen: "play", mode: "stick" });
    assert.match(await phone.page.innerText("#notice"), reason);
  }
  await phone.waitFor({ phase: "watching" }); // the first phone still has the ball
});

test("a wrong code can be typed again, and the page outlives a reload and a restart", async (t) => {
  const mock = await startMock(t);
  const phone = await openPhone(t, mock.joinUrl.replace(mock.code, "%3Cb%3E"));
  await phone.waitFor({ screen: "code" });
  assert.match(await phone.page.innerText("#code-problem"), /not right/);
  await phone.page.fill("#code", " test42 ");
  await phone.tap("#code-form button");
  await phone.playWithStick();
  await phone.press("dash");
  await mock.waitForInput(({ presses }) => presses[0] === 1);

  await phone.page.reload();
  await phone.waitFor({ screen: "play", link: "joined" });
  await phone.press("dash");
  await mock.waitForInput(({ presses }) => presses[0] === 2);
  assert.deepEqual(mock.phoneIds(), [1]);

  await mock.stop("SIGKILL");
  await phone.waitFor({ link: "lost" });
  const restarted = await startMock(t, [], { port: mock.port });
  await phone.waitFor({ link: "joined", transport: "socket" });
  await phone.waitForFrames(5);
  await restarted.stop();
  await phone.waitFor({ link: "closed" });
  assert.deepEqual(phone.errors, []);
});

test("a full game is waited for", async (t) => {
  const mock = await startMock(t);
  const others = [];
  for (let seat = 0; seat < 8; seat++) others.push(await startBystander(t, mock));
  const phone = await openPhone(t, mock.joinUrl);
  await phone.page.locator("#trouble", { hasText: "The game is full" }).waitFor();
  others[0].leave();
  await phone.waitFor({ screen: "choose", link: "joined" });
});
