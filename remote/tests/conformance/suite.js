// What docs/protocol.md promises of a game, on each transport. The mock and the real game both run it.

import assert from "node:assert/strict";
import test from "node:test";

import { encode, envelop, extend, NO_TOKEN, pngHeader, shorten } from "../protocol.js";
import { atEnd } from "../support/programs.js";
import { until } from "../support/waiting.js";
import { greet, helloFor, openLink, TRANSPORTS, watch } from "./links.js";

const [COUNTDOWN, PLAYING, PAUSED] = [1, 2, 3];
const [WRONG_CODE, TOO_MANY, FULL, VERSION, NO_SEAT] = [0, 1, 2, 3, 4];
const FLAT = { has_accel: 1, accel: [0, 0, 9.81], has_stick: 0 };
const NATIVE_WAYS = {
  WELCOME: "ENet 0", INPUT: "ENet 0", REFUSAL: "ENet 0", EVENT: "ENet 0", GOODBYE: "ENet 0",
  STATUS: "ENet 1", NOTICE: "ENet 2", FRAME: "TCP",
};

/** Sends INPUT every 50 ms: `state`, through `spoil`, unless `silent`. */
function startHand(t, link) {
  const hand = { state: { ...FLAT, sequence: 0 }, silent: false, spoil: (bytes) => bytes };
  hand.set = (changes) => Object.assign(hand.state, changes);
  const timer = setInterval(() => {
    if (hand.silent) return;
    hand.state.sequence++;
    link.sendBytes("INPUT", hand.spoil(encode("INPUT", hand.state)));
  }, 50);
  atEnd(t, () => clearInterval(timer));
  return hand;
}

const waitForMove = (link, passes) => link.next("STATUS", ({ move }) => passes(...move));
const waitForNeutral = (link) => waitForMove(link, (right, forward) => Math.hypot(right, forward) < 0.01);

// An idle game repeats its status, which shows that whatever else was due has had time to come.
async function letTimePass(link) {
  await link.next("STATUS");
  await link.next("STATUS");
}

async function checkRefusals(t, host, transport) {
  const reasonFor = async (hello) => (await greet(t, host, transport, hello)).answer.reason;
  assert.equal(await reasonFor({ oldest_version: 2, newest_version: 9 }), VERSION);
  assert.equal(await reasonFor({ oldest_version: 0, newest_version: 0 }), VERSION);
  assert.equal(await reasonFor({ code: "WRONG", token: "ab".repeat(16) }), WRONG_CODE);
  const rude = openLink(t, host, transport);
  rude.send("INPUT", { sequence: 1 });
  const refusal = await rude.find("REFUSAL");
  assert.equal(refusal.reason, NO_SEAT);
  assert.notEqual(refusal.explanation, "");
}

async function checkWelcome(t, host, transport) {
  const link = openLink(t, host, transport);
  const hello = helloFor(host, { newest_version: 9, code: ` ${host.code.toLowerCase()} `, language: "en-GB" });
  link.sendBytes("HELLO", Buffer.concat([envelop(200, Buffer.from("later")), extend(encode("HELLO", hello), "later")]));
  const input = await link.find("INPUT");
  const [welcome] = link.all("WELCOME");
  assert.equal(link.received.indexOf(input), link.received.indexOf(welcome) + 1);
  assert.deepEqual([welcome.version, welcome.https_port], [1, host.port + 2]);
  assert.notEqual(welcome.token, NO_TOKEN);
  assert.deepEqual([input.sequence, input.stroke, input.presses], [0, 0, Array(8).fill(0)]);
  return link;
}

async function checkFrames(link, transport) {
  const numbers = () => link.all("FRAME").map(({ number }) => number).sort();
  await letTimePass(link);
  assert.deepEqual(numbers(), [], "no frame before VIEW");
  link.send("VIEW", { width: 200, height: 200, frames_per_s: 0 });
  await until("two frames", () => numbers().length >= 2);
  await letTimePass(link);
  assert.deepEqual(numbers(), [1, 2], "no third without an ACK");
  link.send("ACK", { frame_number: 99 });
  link.send("ACK", { frame_number: 1 });
  await link.find("FRAME", ({ number }) => number === 3);
  await letTimePass(link);
  assert.deepEqual(numbers(), [1, 2, 3], "one more for one ACK");
  for (const { png } of link.all("FRAME")) {
    const { width, height } = pngHeader(png);
    assert.ok(width === height && width <= 200, `${width}x${height}`);
  }
  const notices = link.all("NOTICE").map((notice) => notice.frame_number);
  assert.deepEqual(notices, transport === "native" ? [1, 2, 3] : []);

  link.send("VIEW", { width: 0, height: 200 });
  link.send("ACK", { frame_number: 3 });
  await letTimePass(link);
  assert.deepEqual(numbers(), [1, 2, 3], "a zero side stops them");
  watch(link, { width: 65535, height: 16384, frames_per_s: 255 });
  const { width, height } = pngHeader((await link.find("FRAME", ({ number }) => number === 4)).png);
  assert.ok(width <= 1280 && Math.abs(width / height - 4) < 0.2, `${width}x${height}`);
  link.send("VIEW", { width: 160, height: 90, frames_per_s: 10 });
}

async function checkSteering(link, hand) {
  await link.find("STATUS", ({ phase, steering }) => phase === COUNTDOWN && steering);
  const { diameter_m: diameter, picked } = await link.find("STATUS", ({ phase }) => phase === PLAYING);
  assert.deepEqual([diameter, picked], [0.25, 0]);
  const sent = hand.state.sequence;
  const frame = await link.next("FRAME", (each) => each.input_sequence > sent);
  assert.ok(frame.input_sequence <= hand.state.sequence);

  hand.set({ accel: [0, -4, 8.96] });
  await waitForMove(link, (right, forward) => forward > 0.5 && Math.abs(right) < 0.1);
  const event = await link.find("EVENT", ({ kind }) => kind === 0);
  assert.ok(event.strength >= 0 && event.strength <= 1);
  await link.find("STATUS", (status) => status.picked > 0 && status.diameter_m > diameter);
  hand.set({ accel: [-4, 0, 8.96] });
  await waitForMove(link, (right, forward) => right > 0.5 && Math.abs(forward) < 0.1);
  hand.set({ has_stick: 1, stick: [-50, 0] });
  await waitForMove(link, (right) => right < -0.9 && right >= -1);

  hand.silent = true;
  await waitForNeutral(link);
  hand.silent = false;
  await waitForMove(link, (right) => right < -0.9);
  hand.set({ ...FLAT, has_stick: 1, stick: [NaN, 1] });
  await waitForNeutral(link);
}

async function checkOddInput(link, hand) {
  hand.set({ stick: [0, -1], presses: [...Array(8).fill(0), 7, 7] });
  hand.spoil = (bytes) => Buffer.concat([envelop(99, Buffer.alloc(3)), extend(bytes, [1, 2, 3])]);
  await waitForMove(link, (right, forward) => forward < -0.9);

  // Each of these would steer right, were it not dropped.
  const from = link.received.length;
  const wrong = { ...hand.state, stick: [1, 0] };
  hand.spoil = (bytes) => Buffer.concat([
    bytes, encode("INPUT", { ...wrong, sequence: hand.state.sequence }),
    shorten(encode("INPUT", { ...wrong, sequence: 1e6 }), 1),
  ]);
  const sent = hand.state.sequence;
  await link.next("FRAME", (frame) => frame.input_sequence > sent + 5);
  assert.ok(link.received.slice(from).every(({ move }) => !move || move[0] < 0.1));
  hand.spoil = (bytes) => bytes;
  hand.set({ ...FLAT, stick: [0, 0] });
  await waitForNeutral(link);
}

async function checkWatcher(t, host, transport) {
  const watcher = watch(await greet(t, host, transport));
  const hand = startHand(t, watcher);
  await watcher.find("FRAME", (frame) => frame.input_sequence > 0);
  await watcher.next("STATUS", ({ phase, steering }) => phase === PLAYING && !steering);
  hand.silent = true;
  watcher.send("GOODBYE");
  await until("the watcher's link to end", () => watcher.ended || watcher.all("REFUSAL").length);
}

async function checkButtons(link, hand) {
  hand.set({ presses: [0, 0, 0, 0, 1] });
  await link.next("STATUS", ({ phase }) => phase === PAUSED);
  hand.set({ presses: [0, 0, 0, 1, 1], stroke: 2, touch_start: [0.25, 0.5], touch: [0.25, 0.75] });
  await link.next("STATUS", ({ phase }) => phase === PLAYING);
}

async function checkReturn(t, host, transport, old, hand) {
  hand.silent = true;
  const sent = hand.state.sequence;
  await old.find("FRAME", (frame) => frame.input_sequence === sent);
  old.send("VIEW", {});
  await letTimePass(old);
  old.removeAllListeners("message");

  const link = await greet(t, host, transport, { token: old.token, code: "" });
  assert.equal(link.token, old.token);
  const input = await link.find("INPUT");
  assert.deepEqual(
    [input.sequence, input.stroke, input.touch_start, input.touch, input.presses],
    [sent, 2, [0.25, 0.5], [0.25, 0.75], [0, 0, 0, 1, 1, 0, 0, 0]],
  );
  // A request is no connection, and its token is still good.
  if (transport !== "requests") assert.equal((await old.find("REFUSAL")).reason, NO_SEAT);
  old.close();
  const frame = await watch(link).find("FRAME");
  assert.ok(frame.number > old.all("FRAME").at(-1).number);
  return link;
}

async function checkLeaving(t, host, transport, link) {
  link.send("GOODBYE");
  await until("the link to end", () => link.ended || link.all("REFUSAL").length);
  assert.equal((await greet(t, host, transport, { token: link.token, code: "" })).answer.reason, WRONG_CODE);
}

async function checkCrowd(t, host, transport) {
  const links = [];
  const timer = setInterval(() => links.forEach((link) => link.send("ALIVE")), 200);
  atEnd(t, () => clearInterval(timer));
  while (links.length < 8) {
    const link = await greet(t, host, transport);
    assert.equal(link.answer.name, "WELCOME");
    links.push(link);
  }
  assert.equal(new Set(links.map(({ token }) => token)).size, 8);
  assert.equal((await greet(t, host, transport)).answer.reason, FULL);

  const guess = async () => (await greet(t, host, transport, { code: "WRONG" })).answer.reason;
  const reasons = await Promise.all(Array.from({ length: 10 }, guess));
  assert.deepEqual([...new Set(reasons)].sort(), [WRONG_CODE, TOO_MANY]);
  return links;
}

function checkAllReceived(link, transport) {
  for (const { name, way, trailing } of link.received) {
    assert.equal(trailing, 0, `${name} has bytes that the page does not give`);
    if (transport === "native") assert.equal(way, NATIVE_WAYS[name], name);
  }
  if (transport === "socket") assert.ok(link.all("STATUS").some(({ way }) => way === "socket"));
}

async function checkGame(t, host, transport) {
  await checkRefusals(t, host, transport);
  const first = await checkWelcome(t, host, transport);
  const timer = setInterval(() => first.send("ALIVE"), 500);
  atEnd(t, () => clearInterval(timer));
  await checkFrames(first, transport);
  const hand = startHand(t, first);
  await checkSteering(first, hand);
  await checkOddInput(first, hand);
  await checkWatcher(t, host, transport);
  await checkButtons(first, hand);
  clearInterval(timer);
  const second = await checkReturn(t, host, transport, first, hand);
  checkAllReceived(first, transport);
  await checkLeaving(t, host, transport, second);

  const [last] = await checkCrowd(t, host, transport);
  await host.stop();
  await last.find("GOODBYE");
  assert.ok(!(host.stdout + host.stderr).includes(first.token), "a token was printed");
}

/** `startHost(t)` starts a game on loopback whose 25 cm ball meets a pickup by rolling forward. */
export function testConformance(what, startHost) {
  test(`${what} keeps to docs/protocol.md`, { concurrency: true }, (all) =>
    Promise.all(TRANSPORTS.map((transport) => all.test(transport, async (t) => checkGame(t, await startHost(t), transport)))));
}
