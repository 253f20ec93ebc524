// A codec whose layouts are read from the tables of docs/protocol.md. It shares nothing with the
// project's own, so a test that uses it holds the programs to that page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

export const PAGE = readFileSync(new URL("../../docs/protocol.md", import.meta.url), "utf8");
export const NO_TOKEN = "00".repeat(16);

const HEADER_SIZE = 5;

/** Each message's {type, name, fields: [[name, type]], example}, by name. */
export const MESSAGES = Object.fromEntries(
  [...PAGE.matchAll(/^### (\d+) ([A-Z]+)\n(.*?)^```wire\n(.*?)^```/gms)].map(([, type, name, table, example]) => {
    const fields = [...table.matchAll(/^\| `(\w+)` \| `([^`]+)` \|/gm)].map((row) => row.slice(1));
    return [name, { type: Number(type), name, fields, example }];
  }),
);

/** The bytes of an example: its hexadecimal, without comments. */
export const bytesOf = (example) => Buffer.from(example.replace(/#.*|\s/g, ""), "hex");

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
};

export const envelop = (type, fields) => Buffer.concat([u8.write(type), u32.write(fields.length), fields]);

/** Fields that are left out are zero or empty. */
export function encode(name, values = {}) {
  const { type, fields } = MESSAGES[name];
  return envelop(type, Buffer.concat(fields.map(([field, kind]) => TYPES[kind].write(values[field] ?? TYPES[kind].zero))));
}

/** A message with bytes added to its fields, or some taken off. */
export const extend = (bytes, more) => envelop(bytes[0], Buffer.concat([bytes.subarray(HEADER_SIZE), Buffer.from(more)]));
export const shorten = (bytes, count) => envelop(bytes[0], bytes.subarray(HEADER_SIZE, -count));

function decodeFields(type, bytes) {
  const layout = Object.values(MESSAGES).find((each) => each.type === type);
  const message = { name: layout?.name ?? "unknown" };
  let at = 0;
  const take = (size) => {
    assert.ok(at + size <= bytes.length, `${message.name} lacks a field`);
    return bytes.subarray(at, (at += size));
  };
  for (const [field, kind] of layout?.fields ?? []) message[field] = TYPES[kind].read(take);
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
