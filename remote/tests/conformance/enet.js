// An ENet client with no more in it than "ENet without the library" in docs/protocol.md gives.

import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";

import { LOOPBACK } from "../support/programs.js";

const [ACKNOWLEDGE, CONNECT, VERIFY, DISCONNECT, PING, RELIABLE, UNRELIABLE, BANDWIDTH, THROTTLE] =
  [1, 2, 3, 4, 5, 6, 7, 10, 11];
const FIXED_SIZES = {
  [ACKNOWLEDGE]: 4, [VERIFY]: 40, [DISCONNECT]: 4, [PING]: 0, [RELIABLE]: 2, [UNRELIABLE]: 4, [BANDWIDTH]: 8, [THROTTLE]: 12,
};
const [NEEDS_ACKNOWLEDGING, HAS_TIME, CONTROL_CHANNEL, REPEAT_MS] = [0x80, 0x8000, 255, 100];

const u16 = (value) => [(value >> 8) & 255, value & 255];
const u32 = (value) => [...u16(value >>> 16), ...u16(value)];

export class Enet {
  #socket = createSocket("udp4").on("error", () => {});
  #timer = setInterval(() => this.#unacknowledged.forEach((command) => this.#transmit(command)), REPEAT_MS);
  #port;
  #listener;
  #peer = 0x8fff;
  #unacknowledged = new Map();
  #early = [];
  #sent = [0, 0, 0];
  #heard = [0, 0, 0];
  #overtakers = new Map();

  /** `listener` has receive(bytes, channel) and end(). */
  constructor(port, listener) {
    this.#port = port;
    this.#listener = listener;
    this.#socket.on("message", (datagram) => this.#receive(datagram)).bind(0, LOOPBACK);
    const settings = [1400, 65536, 3, 0, 0, 5000, 32, 0, randomInt(2 ** 32), 0];
    this.#sendReliably(CONNECT, CONTROL_CHANNEL, 1, [0, 0, 255, 255, ...settings.flatMap(u32)]);
  }

  send(channel, bytes) {
    if (this.#early) this.#early.push([channel, bytes]);
    else if (channel === 0) this.#sendReliably(RELIABLE, 0, ++this.#sent[0], [...u16(bytes.length), ...bytes]);
    else this.#transmit([UNRELIABLE, channel, 0, 0, ...u16(++this.#sent[channel]), ...u16(bytes.length), ...bytes]);
  }

  close() {
    clearInterval(this.#timer);
    const socket = this.#socket;
    this.#transmit([DISCONNECT, CONTROL_CHANNEL, 0, 2, ...u32(0)], () => socket.close());
    this.#socket = null;
  }

  #transmit(command, done) {
    this.#socket?.send(Buffer.from([...u16(this.#peer), ...u16(Date.now()), ...command]), this.#port, LOOPBACK, done);
  }

  #sendReliably(kind, channel, sequence, fields) {
    const command = [kind | NEEDS_ACKNOWLEDGING, channel, ...u16(sequence), ...fields];
    this.#unacknowledged.set(`${channel} ${sequence}`, command);
    this.#transmit(command);
  }

  #receive(datagram) {
    for (let at = datagram.readUInt16BE(0) & HAS_TIME ? 4 : 2; at < datagram.length; ) {
      const [kind, channel, sequence] = [datagram[at] & 15, datagram[at + 1], datagram.readUInt16BE(at + 2)];
      if (!(kind in FIXED_SIZES)) throw new Error(`ENet command ${kind} is not in docs/protocol.md`);
      const fields = datagram.subarray(at + 4, at + 4 + FIXED_SIZES[kind]);
      const size = kind === RELIABLE || kind === UNRELIABLE ? fields.readUInt16BE(fields.length - 2) : 0;
      const end = at + 4 + fields.length + size;
      if (kind === VERIFY) this.#peer = HAS_TIME | (fields[3] << 12) | fields.readUInt16BE(0);
      if (datagram[at] & NEEDS_ACKNOWLEDGING) {
        this.#transmit([ACKNOWLEDGE, channel, 0, 0, ...u16(sequence), ...datagram.subarray(2, 4)]);
      }
      this.#obey({ kind, channel, sequence, fields, bytes: datagram.subarray(end - size, end) });
      at = end;
    }
  }

  #obey({ kind, channel, sequence, fields, bytes }) {
    if (kind === ACKNOWLEDGE) {
      this.#unacknowledged.delete(`${channel} ${fields.readUInt16BE(0)}`);
    } else if (kind === VERIFY && this.#early) {
      this.#unacknowledged.clear();
      const early = this.#early;
      this.#early = null;
      for (const packet of early) this.send(...packet);
    } else if (kind === DISCONNECT) {
      this.#listener.end();
    } else if (kind === RELIABLE) {
      this.#overtakers.set(sequence, bytes);
      while (this.#overtakers.has(this.#heard[0] + 1)) this.#listener.receive(this.#overtakers.get(++this.#heard[0]), 0);
    } else if (kind === UNRELIABLE && fields.readUInt16BE(0) > this.#heard[channel]) {
      this.#heard[channel] = fields.readUInt16BE(0);
      this.#listener.receive(bytes, channel);
    }
  }
}
