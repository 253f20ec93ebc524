// korokoro-mock --check-client: right clients pass, and each wrong one is told its own mistake.

import assert from "node:assert/strict";
import test from "node:test";

import { startClient } from "./conformance/client.js";
import { TRANSPORTS } from "./conformance/links.js";
import { encode, NO_TOKEN, pngHeader, shorten } from "./protocol.js";
import { start, startHost, waitForOutput } from "./support/programs.js";

const startCheck = (t, ...args) => startHost(t, "korokoro-mock", ["--check-client", ...args]);

const changing = (wanted, change) => ({
  change: (name, values, client) => {
    const changes = name === wanted ? change(values, client) : {};
    return changes && { ...values, ...changes };
  },
});
const spoiling = (wanted, spoil) => ({ spoil: (name, bytes) => (name === wanted ? spoil(bytes) : bytes) });
const swapping = (start32, count) => (bytes) => {
  bytes.subarray(start32, start32 + 4 * count).swap32();
  return bytes;
};
// On a busy machine the stream itself turns to palettes and smaller sizes, at any step. Only the
// check's own frames have an sRGB chunk.
const isPalette = ({ png }) => png?.includes("sRGB") && pngHeader(png).color === 3;
const isUncompressed = ({ png }) =>
  png?.length > 1000 && png.length > 3 * pngHeader(png).width * pngHeader(png).height;

// Seen in the messages themselves, early on: [what, transport, mistake, complaint].
const SEEN = [
  [
    "a little-endian length",
    "requests",
    spoiling("HELLO", swapping(1, 1)),
    /not a whole message\n.*big-endian u32/,
  ],
  [
    "no language",
    "native",
    spoiling("HELLO", (bytes) => shorten(bytes, 1)),
    /HELLO lacks a field.*\n.*even an empty text/,
  ],
  ["a wrong code", "native", changing("HELLO", () => ({ code: "NO" })), /wrong code\n.*Join: line/],
  [
    "only later versions",
    "requests",
    changing("HELLO", () => ({ oldest_version: 2, newest_version: 3 })),
    /no version in common/,
  ],
  [
    "a locale for a language",
    "requests",
    changing("HELLO", () => ({ language: "ja_JP.UTF-8" })),
    /language.*\n.*BCP 47/,
  ],
  [
    "no ATTACH",
    "native",
    { prepare: (link) => (link.attachment = () => Buffer.alloc(0)), returns: false },
    /VIEW came by TCP before any HELLO or ATTACH/,
  ],
  [
    "the wrong token",
    "requests",
    { prepare: (link) => (link.attachment = () => encode("ATTACH")), returns: false },
    /ATTACH did not name its seat/,
  ],
  [
    "input on the reliable channel",
    "native",
    { prepare: (link) => (link.ways.INPUT = 0) },
    /INPUT came by ENet 0\n.*INPUT on channel 1/,
  ],
  [
    "the game's messages",
    "socket",
    spoiling("ACK", (bytes) => Buffer.concat([bytes, encode("NOTICE")])),
    /sent NOTICE/,
  ],
  [
    "ACKs ahead",
    "native",
    changing("ACK", (ack) => ({ frame_number: ack.frame_number + 5 })),
    /acknowledged frame 6, but/,
  ],
  ["little-endian floats", "native", spoiling("INPUT", swapping(10, 3)), /which is -4 if little-endian/],
  [
    "a little-endian sequence",
    "socket",
    spoiling("INPUT", swapping(5, 1)),
    /first sequence is \d+, which is \d if little-endian/,
  ],
  [
    "a stuck sequence",
    "socket",
    changing("INPUT", () => ({ sequence: 1 })),
    /ignores INPUT with sequence 1.*\n.*add one/,
  ],
  ["slow input", "native", { inputGapMs: 250 }, /too seldom.*\n.*every 100 ms/],
  ["NaN", "requests", changing("INPUT", () => ({ stick: [NaN, 0] })), /stick holds a NaN/],
  [
    "milli-g",
    "native",
    changing("INPUT", () => ({ accel: [0, 0, 1000] })),
    /accel holds 1000, outside -80\.\.80/,
  ],
  ["g", "native", changing("INPUT", () => ({ accel: [0, 0, 1] })), /accel is 1\.00 long.*\n.*9\.81/],
  ["iOS's sign", "socket", changing("INPUT", () => ({ accel: [0, 0, -9.81] })), /face down\n.*negate/],
  ["a raw gamepad stick", "native", changing("INPUT", () => ({ stick: [32767, 0] })), /stick holds 32767/],
  [
    "touches in pixels",
    "requests",
    changing("INPUT", () => ({ touch: [320, 0] })),
    /touch holds 320.*\n.*divide/,
  ],
  [
    "uncounted strokes",
    "native",
    changing("INPUT", ({ sequence }) => ({ touching: (sequence >> 2) & 1 })),
    /finger landed, but stroke stayed 0/,
  ],
  [
    "buttons as states",
    "socket",
    changing("INPUT", ({ sequence }) => ({ presses: [(sequence >> 2) & 1] })),
    /presses\[0\] went from 1 to 0\n.*counts, not states/,
  ],
];

// Found by leading it on, or by waiting.
const PROVOKED = [
  ["no input", "requests", changing("INPUT", () => null), /input: too little INPUT/],
  ["no VIEW", "native", changing("VIEW", () => null), /view: no VIEW/],
  ["no ACK", "socket", changing("ACK", () => null), /acknowledgements: frames were not acknowledged/],
  [
    "RGB only",
    "native",
    { hangsOn: isPalette },
    /palette PNG: its ACKs or its INPUT stopped\n.*full PNG library/,
  ],
  [
    "a restart at each palette",
    "requests",
    { restartsOn: isPalette },
    /palette PNG: it broke off and joined again/,
  ],
  ["a small buffer", "native", { hangsOn: isUncompressed }, /uncompressed frames: .*\n.*6 MiB/],
  [
    "ASCII only",
    "socket",
    { hangsOn: ({ message }) => /[^ -~]/.test(message ?? "") },
    /Japanese message: .*\n.*UTF-8/,
  ],
  ["no unknown phases", "requests", { hangsOn: ({ phase }) => phase > 5 }, /unknown phase and event: /],
  [
    "no trailing fields",
    "native",
    { hangsOn: ({ name, trailing }) => name !== "unknown" && trailing },
    /unknown messages and fields: .*\n.*by length/,
  ],
  ["no return", "socket", { returns: false }, /dropped connection: it did not come back/],
  [
    "a forgotten token",
    "native",
    changing("HELLO", () => ({ token: NO_TOKEN })),
    /came back without its token/,
  ],
  [
    "its own sequence",
    "socket",
    { carryOn: (theirs, own) => ({ ...theirs, sequence: own.sequence }) },
    /ignores INPUT.*\n.*count on from/,
  ],
  [
    "its own presses",
    "requests",
    { carryOn: (theirs) => ({ ...theirs, presses: [] }) },
    /presses\[0\] went from the game's 100 to 0/,
  ],
  [
    "one VIEW only",
    "native",
    changing("VIEW", (view, { visits }) => (visits > 1 ? null : {})),
    /frames after returning: .*\n.*VIEW again/,
  ],
  ["no heed of GOODBYE", "socket", { heedsGoodbye: false }, /goodbye: it went on sending INPUT/],
];

// No mistake: a game that is not a stand ignores it.
const WISHING = spoiling("VIEW", (bytes) => Buffer.concat([bytes, encode("WISH", { number: 1 })]));

function assertVerdict({ status, stdout }, complaint) {
  assert.equal(status, complaint ? 1 : 0, stdout);
  assert.match(stdout, complaint ?? /\nThe client passed all \d+ steps\.\n$/);
}

test("right clients pass", { concurrency: true }, (all) =>
  Promise.all([
    ...TRANSPORTS.map((transport) =>
      all.test(transport, async (t) => {
        const check = await startCheck(t);
        startClient(t, check, transport, WISHING);
        assertVerdict(await check.exited);
        assert.match(check.stdout, /note {2}the stick was never used/);
        assert.doesNotMatch(check.stdout, /tilt was never used/);
      }),
    ),
    all.test("at a stand", async (t) => {
      const check = await startCheck(t, "--stand");
      startClient(t, check, "native");
      assertVerdict(await check.exited);
      assert.match(check.stdout, /ok {4}a turn\n[^]*ok {4}unknown stage/);
    }),
    all.test("korokoro-remote", async (t) => {
      const check = await startCheck(t);
      start(t, "korokoro-remote", [check.address, "--code", check.code, "--headless"]);
      assertVerdict(await check.exited);
    }),
  ]),
);

test("mistakes in messages are named", { concurrency: 4 }, (all) =>
  Promise.all(
    SEEN.map(([what, transport, mistake, complaint]) =>
      all.test(what, async (t) => {
        const check = await startCheck(t);
        startClient(t, check, transport, mistake);
        await waitForOutput(check, /^FAIL.*\n.*\n/m);
        assert.match(check.stdout.match(/^FAIL.*\n.*\n/m)[0], complaint);
        assertVerdict(await check.stop(), complaint);
      }),
    ),
  ),
);

test("a client that cannot go on is told where it stopped", { concurrency: 8 }, (all) =>
  Promise.all(
    PROVOKED.map(([what, transport, mistake, complaint]) =>
      all.test(what, async (t) => {
        const check = await startCheck(t, "--patience", 5);
        startClient(t, check, transport, mistake);
        assertVerdict(await check.exited, complaint);
        assert.match(check.stdout, /The client has 1 problem,/);
      }),
    ),
  ),
);

test("with no client, the check fails", async (t) => {
  assertVerdict(await (await startCheck(t, "--seconds", 0.2)).exited, /FAIL {2}join: no client joined/);
});
