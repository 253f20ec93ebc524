// A codec that shares nothing with the project's own. protocol.test.js holds its layouts to the
// tables of docs/protocol.md, so a test that uses it holds the programs to that page.

import assert from "node:assert/strict";

export const NO_TOKEN = "00".repeat(16);

const HEADER_SIZE = 5;

/** Each message's type, and its fields in order. */
export const LAYOUTS = {
  HELLO: [1, { oldest_version: "u8", newest_version: "u8", token: "token", code: "text", language: "text" }],
  WELCOME: [2, { version: "u8", token: "token", https_port: "u16", visit: "u32" }],
  REFUSAL: [3, { reason: "u8", explanation: "text" }],
  ATTACH: [4, { token: "token", visit: "u32" }],
  GOODBYE: [5, {}],
  INPUT: [6, {
    sequence: "u32", has_accel: "flag", accel: "f32[3]", has_stick: "flag", stick: "f32[2]",
    touching: "flag", stroke: "u8", touch_start: "f32[2]", touch: "f32[2]", presses: "list",
  }],
  VIEW: [7, { width: "u16", height: "u16", frames_per_s: "u8" }],
  FRAME: [8, { number: "u32", input_sequence: "u32", png: "blob" }],
  NOTICE: [9, { frame_number: "u32" }],
  ACK: [10, { frame_number: "u32" }],
  STATUS: [11, {
    phase: "u8", steering: "flag", counts_down: "flag", seconds: "f32", diameter_m: "f32",
    progress: "f32", picked: "u32", move: "f32[2]", message: "text",
    hints_off: "flag", offers_restart: "flag", teaches_roll: "flag", teaches_look: "flag",
    near_miss_m: "f32", near_miss_name: "text", hint: "text",
    hides_clock: "flag", player: "u8", offers_menu: "flag", menu_shows_picture: "flag", menu_title: "text",
    menu_rows: "rows", menu_cards: "rows", reduces_motion: "flag", goal: "text", headline: "text", summary: "text",
    speech: "text",
  }],
  EVENT: [12, { kind: "u8", strength: "f32" }],
  ALIVE: [13, {}],
  TICKET: [14, {
    stage: "u8", remark: "u8", house: "flag", setting_up: "flag", place: "u16", seconds: "f32", wish: "u32",
    name_verdict: "u8", visitor: "text", score: "u32", won: "flag", diameter_m: "f32",
    picked: "u32", rank: "u16", rank_of: "u16", likeness: "text", haul: "text", takes_cheers: "flag", drawing: "u8",
    has_answered: "flag", full_rank: "u32", full_rank_of: "u32", winner: "text", summary: "text",
  }],
  WISH: [15, { number: "u32", kind: "u8", text: "text", color: "u32", stroke: "points" }],
};

const numbered = (...words) => Object.fromEntries(words.map((word, index) => [word, index]));
export const STAGE = numbered("visiting", "waiting", "called", "playing", "finished");
export const REMARK = numbered(
  "none", "passedOver", "missed", "addressFull", "queueFull", "removed", "newcomersFirst");
export const VERDICT = numbered("fine", "empty", "tooLong", "blocked", "taken");
export const WISH = numbered("join", "leave", "ready", "setUp", "rename", "draw", "cheer");
export const DRAWING = numbered(
  "closed", "open", "tryAgain", "tooSoon", "held", "queued", "dropped", "rolledUp", "removed");

const number = (size, kind) => ({
  zero: 0,
  write(value) {
    const bytes = Buffer.alloc(size);
    bytes[`write${kind}`](value);
    return bytes;
  },
  read: (take) => take(size)[`read${kind}`](),
});
const [u8, u16, u32, f32] = [number(1, "UInt8"), number(2, "UInt16BE"), number(4, "UInt32BE"), number(4, "FloatBE")];
const counted = (count, zero, convert) => ({
  zero,
  write: (value) => Buffer.concat([count.write(Buffer.from(value).length), Buffer.from(value)]),
  read: (take) => convert(take(count.read(take))),
});
const floats = (length) => ({
  zero: Array(length).fill(0),
  write: (values) => Buffer.concat(values.map((value) => f32.write(value))),
  read: (take) => Array.from({ length }, () => f32.read(take)),
});
const TYPES = {
  u8, u16, u32, f32,
  flag: u8,
  "f32[2]": floats(2),
  "f32[3]": floats(3),
  token: { zero: NO_TOKEN, write: (hex) => Buffer.from(hex, "hex"), read: (take) => take(16).toString("hex") },
  text: counted(u8, "", (bytes) => new TextDecoder("utf-8", { fatal: true }).decode(bytes)),
  list: counted(u8, [], (bytes) => [...bytes]),
  blob: counted(u32, [], (bytes) => bytes),
  points: {
    zero: [],
    write: (points) => Buffer.from([points.length, ...points.flat()]),
    read: (take) => Array.from({ length: u8.read(take) }, () => [...take(2)]),
  },
  rows: {
    zero: [],
    write: (rows) => Buffer.concat([u8.write(rows.length), ...rows.flat().map(TYPES.text.write)]),
    read: (take) => Array.from({ length: u8.read(take) }, () => [0, 1, 2].map(() => TYPES.text.read(take))),
  },
};

export const envelop = (type, fields) => Buffer.concat([u8.write(type), u32.write(fields.length), fields]);

/** Fields that are left out are zero or empty. */
export function encode(name, values = {}) {
  const [type, fields] = LAYOUTS[name];
  const parts = Object.entries(fields).map(([field, kind]) => TYPES[kind].write(values[field] ?? TYPES[kind].zero));
  return envelop(type, Buffer.concat(parts));
}

/** A message with bytes added to its fields, or some taken off. */
export const extend = (bytes, more) => envelop(bytes[0], Buffer.concat([bytes.subarray(HEADER_SIZE), Buffer.from(more)]));
export const shorten = (bytes, count) => envelop(bytes[0], bytes.subarray(HEADER_SIZE, -count));

function decodeFields(type, bytes) {
  const message = { name: Object.keys(LAYOUTS).find((name) => LAYOUTS[name][0] === type) ?? "unknown" };
  let at = 0;
  const take = (size) => {
    assert.ok(at + size <= bytes.length, `${message.name} lacks a field`);
    return bytes.subarray(at, (at += size));
  };
  for (const [field, kind] of Object.entries(LAYOUTS[message.name]?.[1] ?? {})) message[field] = TYPES[kind].read(take);
  return { ...message, trailing: bytes.length - at };
}

/** The whole messages, each {name, its fields, trailing}, and the bytes that are left. */
export function decode(bytes) {
  const messages = [];
  let rest = bytes;
  while (rest.length >= HEADER_SIZE && rest.length >= HEADER_SIZE + rest.readUInt32BE(1)) {
    const end = HEADER_SIZE + rest.readUInt32BE(1);
    messages.push(decodeFields(rest[0], rest.subarray(HEADER_SIZE, end)));
    rest = rest.subarray(end);
  }
  return { messages, rest };
}

export function pngHeader(png) {
  assert.equal(png.toString("latin1", 0, 8), "\x89PNG\r\n\x1a\n");
  return { width: png.readUInt32BE(16), height: png.readUInt32BE(20), bits: png[24], color: png[25], interlaced: png[28] };
}
