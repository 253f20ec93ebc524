// The worked examples of docs/protocol.md: against the page's own tables, and against the C codec.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { inflateSync } from "node:zlib";

import { greet } from "./conformance/links.js";
import { startMock } from "./mock.js";
import { bytesOf, MESSAGES, PAGE } from "./protocol-page.js";
import { decode, encode, LAYOUTS, pngHeader } from "./protocol.js";
import { run } from "./support/programs.js";
import { until } from "./support/waiting.js";

/** What an example's comments say that it holds. */
function claimedValues({ example }) {
  return Object.fromEntries(
    [...example.matchAll(/# (\w+) = (.*)/g)].map(([, name, value]) => [name, JSON.parse(value)]),
  );
}

// How the mock describes each, given those values.
const fixed = (values) => values.map((value) => value.toFixed(2)).join(" ");
const DESCRIPTIONS = {
  HELLO: (m) =>
    `versions ${m.oldest_version}..${m.newest_version}, no token, ` +
    `code of ${m.code.length} bytes, language "${m.language}"`,
  WELCOME: (m) => `version ${m.version}, token (hidden), HTTPS port ${m.https_port}`,
  REFUSAL: (m) => `${["wrong-code", "too-many", "full"][m.reason]}, "${m.explanation}"`,
  ATTACH: () => "token (hidden)",
  INPUT: (m) =>
    `${m.sequence}, accel ${fixed(m.accel)}, ` +
    `stroke ${m.stroke} from ${fixed(m.touch_start)} to ${fixed(m.touch)}, ` +
    `dash ${m.presses[0]}, confirm ${m.presses[3]}`,
  VIEW: (m) => `${m.width}x${m.height}, ${m.frames_per_s} a second`,
  FRAME: (m) => `${m.number}, input ${m.input_sequence}, 69 bytes, 1x1 8-bit RGB`,
  NOTICE: (m) => m.frame_number,
  ACK: (m) => m.frame_number,
  STATUS: (m) =>
    `${["title", "countdown", "playing"][m.phase]}, ${m.seconds} s left, ` +
    `${fixed([m.diameter_m])} m, ${100 * m.progress}%, ` +
    `${m.picked} picked, move ${fixed(m.move)}, "${"?".repeat(Buffer.byteLength(m.message))}", ` +
    `teaches look, "${m.near_miss_name}" needs ${fixed([m.near_miss_m])} m, hint "${m.hint}"`,
  EVENT: (m) => `${["pickup", "bump"][m.kind]}, strength ${fixed([m.strength])}`,
  TICKET: (m) =>
    `waiting, newcomers-first, place ${m.place}, ${m.seconds}.0 s, wish ${m.wish}, ` +
    `"${m.visitor}", score ${m.score}: won, ${m.diameter_m} m, ${m.picked} picked, ` +
    `rank ${m.rank} of ${m.rank_of}, "${m.likeness}", "${m.haul.replace("\n", "; ").replace("×", "??")}", winner "${m.winner}"`,
  WISH: (m) => `${m.number}, rename "${m.text}"`,
};

test("the tests' codec has the page's layouts", () => {
  assert.deepEqual(
    Object.entries(LAYOUTS).map(([name, [type, fields]]) => [type, name, Object.entries(fields)]),
    Object.values(MESSAGES).map(({ type, name, fields }) => [type, name, fields]),
  );
});

test("each message has an example that holds what its comments say", () => {
  assert.deepEqual(
    Object.values(MESSAGES).map(({ type }) => type),
    Array.from({ length: 15 }, (_, index) => index + 1),
  );
  for (const message of Object.values(MESSAGES)) {
    const bytes = bytesOf(message.example);
    const values = claimedValues(message);
    if (message.name === "FRAME") values.png = decode(bytes).messages[0].png;
    assert.deepEqual(
      Object.keys(values),
      message.fields.map(([name]) => name),
    );
    assert.equal(encode(message.name, values).toString("hex"), bytes.toString("hex"), message.name);
  }
  const [{ png }] = decode(bytesOf(MESSAGES.FRAME.example)).messages;
  assert.deepEqual(pngHeader(png), { width: 1, height: 1, bits: 8, color: 2, interlaced: 0 });
  const [, red, green, blue] = inflateSync(png.subarray(41, 41 + png.readUInt32BE(33)));
  assert.ok(green > 2 * red && green > 2 * blue);
});

test("the game's codec reads each example as the page does", async (t) => {
  const mock = await startMock(t, ["--log-messages", "all"]);
  const link = await greet(t, mock, "requests");
  const messages = Object.values(MESSAGES).sort((a, b) => (a.name === "GOODBYE") - (b.name === "GOODBYE"));
  for (const message of messages) {
    const from = mock.stderr.length;
    link.sendBytes(message.name, bytesOf(message.example));
    const line =
      `-> request ${message.name} ${DESCRIPTIONS[message.name]?.(claimedValues(message)) ?? ""}`.trim();
    await until(line, () => mock.stderr.includes(`${line}\n`, from));
  }
});

test("the example request joins", async (t) => {
  const [, path] = PAGE.match(/curl -s http:\/\/127\.0\.0\.1:47471(\S+)/);
  const mock = await startMock(t, [], { code: "ROLL42" });
  const response = await fetch(new URL(path, mock.joinUrl));
  const { messages } = decode(Buffer.from(await response.arrayBuffer()));
  assert.deepEqual(
    messages.map(({ name }) => name),
    ["WELCOME", "INPUT"],
  );
});

test("docs/mock.md gives every option and command", async (t) => {
  const page = readFileSync(new URL("../../docs/mock.md", import.meta.url), "utf8");
  const options = (await run(t, "korokoro-mock", ["--help"])).stdout.match(
    /(?<=^ {2})--(?!version)[a-z-]+/gm,
  );
  const commands = (await run(t, "korokoro-mock", ["--commands"])).stdout.match(/(?<=^ {2})[a-z]+/gm);
  assert.ok(options.length > 10 && commands.length > 10);
  for (const name of [...options, ...commands]) assert.match(page, new RegExp(`\`${name}[ \`]`));
});
