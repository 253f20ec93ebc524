// One visit to a game over each transport of docs/protocol.md. A link sends each message the way
// that the page says, attaches itself once welcomed, and keeps all that it receives.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { Agent, get } from "node:http";
import { connect } from "node:net";
import { buffer } from "node:stream/consumers";

import { decode, encode } from "../protocol.js";
import { atEnd, LOOPBACK } from "../support/programs.js";
import { until } from "../support/waiting.js";
import { Enet } from "./enet.js";

/** Emits "message" for each one, with the `way` that it came, and "end" when a connection fails. */
class Link extends EventEmitter {
  received = [];
  open = true;
  ended = false;
  /** What ATTACH is written with; a test may spoil it. */
  attachment = (token) => encode("ATTACH", { token });

  send(name, values) {
    this.sendBytes(name, encode(name, values));
  }

  /** Sends any bytes the way that a message of this name goes. */
  sendBytes(name, bytes) {
    if (this.open) this.carry(name, bytes);
  }

  all(name) {
    return this.received.filter((message) => message.name === name);
  }

  /** Waits for such a message, among all that have come. */
  find(name, passes = () => true, from = 0) {
    return until(`${name} where ${passes}`, () => this.received.slice(from).find((each) => each.name === name && passes(each)));
  }

  /** Waits for such a message from now on. */
  next(name, passes) {
    return this.find(name, passes, this.received.length);
  }

  /** Returns the bytes of a message that is not yet whole. */
  deliver(bytes, way) {
    const { messages, rest } = decode(bytes);
    assert.ok(way === "TCP" || !rest.length, `half a message came by ${way}`);
    for (const message of messages) {
      if (!this.open) break;
      this.received.push(Object.assign(message, { way }));
      if (message.name === "WELCOME") this.attach((this.token = message.token));
      this.emit("message", message);
    }
    return rest;
  }

  fail() {
    this.ended = true;
    if (this.open) this.emit("end");
  }

  close() {
    if (this.open) this.release();
    this.open = false;
  }
}

class NativeLink extends Link {
  ways = { HELLO: 0, GOODBYE: 0, INPUT: 1, WISH: 1 };
  #port;
  #enet;
  #stream;

  constructor(port) {
    super();
    this.#port = port;
    this.#enet = new Enet(port, {
      receive: (bytes, channel) => this.deliver(bytes, `ENet ${channel}`),
      end: () => this.fail(),
    });
  }

  attach(token) {
    let rest = Buffer.alloc(0);
    this.#stream = connect({ port: this.#port, host: LOOPBACK, noDelay: true })
      .on("data", (bytes) => (rest = this.deliver(Buffer.concat([rest, bytes]), "TCP")))
      .on("error", () => {})
      .on("close", () => this.fail());
    this.#stream.write(this.attachment(token));
  }

  carry(name, bytes) {
    if (name in this.ways) this.#enet.send(this.ways[name], bytes);
    else this.#stream.write(bytes);
  }

  release() {
    this.#enet.close();
    this.#stream?.destroy();
  }
}

class RequestLink extends Link {
  polls = true;
  #agent = new Agent({ keepAlive: true });
  #sending = Promise.resolve();

  constructor(port) {
    super();
    this.address = { host: LOOPBACK, port: port + 1 };
  }

  async #request(verb, bytes) {
    if (!this.open) return false;
    const path = `/link/${verb}/${Buffer.concat(this.token ? [this.attachment(this.token), bytes] : [bytes]).toString("hex")}`;
    let response, body;
    try {
      [response] = await once(get({ ...this.address, path, agent: this.#agent }).on("error", () => {}), "response");
      body = await buffer(response);
    } catch {
      this.fail();
      return false;
    }
    assert.equal(response.statusCode, 200);
    this.deliver(body, "request");
    return !decode(body).messages.some(({ name }) => name === "REFUSAL" || name === "GOODBYE");
  }

  async attach() {
    while (this.polls && (await this.#request("poll", Buffer.alloc(0))));
  }

  // One at a time, so that a test knows their order.
  carry(name, bytes) {
    this.#sending = this.#sending.then(() => this.#request("send", bytes));
  }

  release() {
    this.#agent.destroy();
  }
}

/** Splits off one WebSocket frame, if it is whole. The game masks and fragments none. */
function takeSocketFrame(bytes) {
  const short = bytes[1] & 127;
  const start = { 126: 4, 127: 10 }[short] ?? 2;
  if (bytes.length < start) return null;
  const end = start + (short < 126 ? short : short === 126 ? bytes.readUInt16BE(2) : bytes.readUInt32BE(6));
  return bytes.length < end ? null : { binary: bytes[0] === 0x82, payload: bytes.subarray(start, end), end };
}

class SocketLink extends RequestLink {
  #socket;

  attach(token) {
    super.attach();
    const headers = {
      connection: "Upgrade", upgrade: "websocket",
      "sec-websocket-version": 13, "sec-websocket-key": randomBytes(16).toString("base64"),
    };
    this.#socket = once(get({ ...this.address, path: "/link/socket", headers, agent: false }), "upgrade").then(
      ([, socket, head]) => this.#listen(socket, head),
      () => this.fail(),
    );
    this.carry("ATTACH", this.attachment(token));
  }

  #listen(socket, head) {
    let rest = head;
    return socket.setNoDelay().on("error", () => {}).on("close", () => this.fail()).on("data", (bytes) => {
      rest = Buffer.concat([rest, bytes]);
      for (let frame; (frame = takeSocketFrame(rest)); rest = rest.subarray(frame.end)) {
        if (frame.binary) this.deliver(frame.payload, "socket");
      }
    });
  }

  carry(name, bytes) {
    if (!this.#socket) return super.carry(name, bytes);
    if (name === "ACK") this.polls = false;
    const length = bytes.length < 126 ? [0x80 | bytes.length] : [0xfe, bytes.length >> 8, bytes.length & 255];
    const mask = [0, 0, 0, 0];
    return this.#socket.then((socket) => socket?.write(Buffer.from([0x82, ...length, ...mask, ...bytes])));
  }

  release() {
    super.release();
    this.#socket?.then((socket) => socket?.destroy());
  }
}

const LINKS = { native: NativeLink, requests: RequestLink, socket: SocketLink };
export const TRANSPORTS = Object.keys(LINKS);

/** It closes when the test `t` ends. */
export function openLink(t, host, transport) {
  const link = new LINKS[transport](host.port);
  atEnd(t, () => link.close());
  return link;
}

export const helloFor = (host, changes) => ({ oldest_version: 1, newest_version: 1, code: host.code, ...changes });

/** Says HELLO on a new link, which gains `answer`: the WELCOME, REFUSAL or GOODBYE. */
export async function greet(t, host, transport, changes) {
  const link = openLink(t, host, transport);
  link.send("HELLO", helloFor(host, changes));
  link.answer = await until("an answer to HELLO", () =>
    link.received.find(({ name }) => ["WELCOME", "REFUSAL", "GOODBYE"].includes(name)));
  return link;
}

/** Asks for frames, and acknowledges each. */
export function watch(link, view = { width: 160, height: 90, frames_per_s: 20 }) {
  link.on("message", ({ name, number }) => name === "FRAME" && link.send("ACK", { frame_number: number }));
  link.send("VIEW", view);
  return link;
}
