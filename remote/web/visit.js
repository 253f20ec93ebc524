// One stay in a seat, from hello until something fails. It starts on plain requests, which work
// wherever the page loaded, and moves to a WebSocket only after a whole frame has come over it: on
// an iPhone, one to a self-signed host can hang with no error.

import { read, toHex, write } from "./wire.js";

const TICK_MS = 500;
const SILENCE_MS = 3000;
const SOCKET_RETRY_MS = 15000;
const MAX_SENDS_AT_ONCE = 2;

/**
 * @typedef {import("./wire.js").Message} Message
 * @typedef {object} VisitListener
 * @property {(message: Message) => Promise<void> | void} receive A frame is acknowledged when this settles.
 * @property {() => import("./wire.js").Pair} pictureSize Zeros ask for none.
 * @property {(transport: "requests" | "socket") => void} useTransport
 * @property {() => void} fail
 */

export class Visit {
  #listener;
  #abort = new AbortController();
  #timer = setInterval(() => this.#tick(), TICK_MS);
  #heardMs = performance.now();
  #token = "";
  #shownFrame = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  #socketProven = false;
  #socketDueMs = 0;
  #sendsUnderWay = 0;
  /** @type {number[] | null} */
  #unsent = null;

  /** @param {string} token @param {string} code @param {VisitListener} listener */
  constructor(token, code, listener) {
    this.#listener = listener;
    listener.useTransport("requests");
    this.#helloThenPoll(write.hello(token, code)).catch(() => this.#fail());
  }

  /** The listener hears nothing more. */
  end() {
    this.#abort.abort();
    clearInterval(this.#timer);
    this.#socket?.close();
  }

  /** Where the way is busy, only the newest waits. @param {number[]} bytes */
  send(bytes) {
    if (!this.#token || this.#abort.signal.aborted) return;
    if (this.#socketProven) {
      this.#socket?.send(Uint8Array.from([...this.#standingOrders(), ...bytes]));
    } else if (this.#sendsUnderWay === MAX_SENDS_AT_ONCE) {
      this.#unsent = bytes;
    } else {
      this.#sendByRequest(bytes).catch(() => this.#fail());
    }
  }

  #fail() {
    if (this.#abort.signal.aborted) return;
    this.end();
    this.#listener.fail();
  }

  // Repeated in everything sent, so that requests may overtake each other or be lost.
  #standingOrders() {
    return [...write.view(this.#listener.pictureSize()), ...write.ack(this.#shownFrame)];
  }

  /** @param {"send" | "poll"} verb @param {number[]} bytes */
  async #request(verb, bytes) {
    const seat = this.#token ? [...write.attach(this.#token), ...this.#standingOrders()] : [];
    const path = `/link/${verb}/${toHex([...seat, ...bytes])}`;
    const response = await fetch(path, { cache: "no-store", signal: this.#abort.signal });
    if (!response.ok) throw new Error(`the game answered ${response.status}`);
    await this.#deliver(read(await response.arrayBuffer()));
  }

  /** @param {number[]} bytes */
  async #sendByRequest(bytes) {
    this.#sendsUnderWay++;
    await this.#request("send", bytes);
    this.#sendsUnderWay--;
    const unsent = this.#unsent;
    this.#unsent = null;
    if (unsent) this.send(unsent);
  }

  /** @param {number[]} hello */
  async #helloThenPoll(hello) {
    await this.#request("send", hello);
    if (!this.#token) throw new Error("not welcomed");
    while (!this.#socketProven) await this.#request("poll", []);
  }

  /** @param {Message[]} messages */
  async #deliver(messages) {
    this.#heardMs = performance.now();
    for (const message of messages) {
      if (this.#abort.signal.aborted) return;
      if (message.type === "welcome") this.#token = message.token;
      await this.#listener.receive(message);
      if (message.type === "frame") this.#shownFrame = Math.max(this.#shownFrame, message.number);
    }
  }

  #tick() {
    const nowMs = performance.now();
    if (nowMs - this.#heardMs > SILENCE_MS) this.#fail();
    else if (this.#socketProven) this.send([]);
    else if (this.#shownFrame && nowMs >= this.#socketDueMs) this.#trySocket();
  }

  #trySocket() {
    this.#socketDueMs = performance.now() + SOCKET_RETRY_MS;
    this.#socket?.close();
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/link/socket`);
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(Uint8Array.from(write.attach(this.#token)));
    socket.onmessage = (event) => this.#hearSocket(socket, read(event.data)).catch(() => this.#fail());
    socket.onclose = () => {
      if (socket === this.#socket && this.#socketProven) this.#fail();
    };
  }

  /** @param {WebSocket} socket @param {Message[]} messages */
  async #hearSocket(socket, messages) {
    await this.#deliver(messages);
    if (socket !== this.#socket || !messages.some(({ type }) => type === "frame")) return;
    if (!this.#socketProven) this.#listener.useTransport("socket");
    this.#socketProven = true;
    this.send([]);
  }
}
