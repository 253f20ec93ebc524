// One stay in a seat, from hello until something fails. It starts on plain requests, which work
// wherever the page loaded, and moves to a WebSocket only after a whole frame has come over it: on
// an iPhone, one to a self-signed host can hang with no error.

import { LANGUAGE } from "./strings.js";
import { read, toHex, write } from "./wire.js";

const TUNING = {
  // Waits are counted in ticks, so that a page that was itself frozen does not blame the link.
  tickMs: 250,
  requestStallMs: 3000, // the game holds a poll for 1 s
  socketSilenceMs: 1500, // it sends a status every 500 ms
  socketRetryMs: 15000,
  socketRestMs: 8000,
  sendsAtOnce: 2,
  staleMs: 1000, // the page repeats itself sooner, unless it was frozen
  // A hundred phones may be waiting at a stand.
  quiet: { framesPerS: 2, sendGapMs: 1000, socketSilenceMs: 3000, restMs: 900, attentiveMs: 1500 },
};

/**
 * @typedef {import("./wire.js").Message} Message
 * @typedef {object} VisitListener
 * @property {(message: Message) => Promise<void> | void} receive A frame is acknowledged when this settles.
 * @property {() => import("./wire.js").Pair} pictureSize Zeros ask for none.
 * @property {() => boolean} isQuiet Whether to ask and say as little as will keep the seat.
 * @property {(transport: "requests" | "socket") => void} useTransport
 * @property {() => number[]} lastWords What to leave at the end of all that is still on its way.
 * @property {() => void} fail
 */

/**
 * On a slow link a frame takes long, which is not the same as hanging.
 * @param {Response} response @param {() => void} onProgress
 */
async function readBody(response, onProgress) {
  const reader = response.body?.getReader();
  const pieces = [];
  for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
    pieces.push(next.value);
    onProgress();
  }
  const bytes = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    bytes.set(piece, offset);
    offset += piece.length;
  }
  return bytes.buffer;
}

export class Visit {
  #listener;
  #abort = new AbortController();
  #timer = setInterval(() => this.#tick(), TUNING.tickMs);
  /** Each request under way. One can hang while the others work. @type {Set<{stalledMs: number}>} */
  #requests = new Set();
  #token = "";
  #number = 0;
  #shownFrame = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  #socketProven = false;
  #socketSilentMs = 0;
  #socketDueMs = 0;
  #nextSocketDueMs = 0;
  #sendsUnderWay = 0;
  #spokeMs = performance.now();
  #endRest = () => {};
  /** @type {number[] | null} */
  #unsent = null;

  /**
   * @param {string} token @param {string} code @param {VisitListener} listener
   * @param {Visit | null} last After its socket went silent, the next is not tried at once.
   */
  constructor(token, code, listener, last) {
    if (last) this.#socketDueMs = last.#nextSocketDueMs;
    this.#nextSocketDueMs = this.#socketDueMs;
    this.#listener = listener;
    listener.useTransport("requests");
    this.#helloThenPoll(write.hello(token, code, LANGUAGE)).catch(() => this.#fail());
  }

  /** The listener hears nothing more. */
  end() {
    if (this.#socketProven) this.send(this.#listener.lastWords());
    this.#abort.abort();
    clearInterval(this.#timer);
    this.#socket?.close();
  }

  /** Where the way is busy, only the newest waits. @param {number[]} bytes */
  send(bytes) {
    if (!this.#token || this.#abort.signal.aborted) return;
    this.#spokeMs = performance.now();
    this.#endRest();
    if (this.#socketProven) {
      if (this.#socket?.readyState !== WebSocket.OPEN) return;
      this.#socket.send(Uint8Array.from([...this.#standingOrders(), ...bytes]));
    } else if (this.#sendsUnderWay === TUNING.sendsAtOnce) {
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
    const framesPerS = this.#listener.isQuiet() ? TUNING.quiet.framesPerS : 0;
    return [...write.view(this.#listener.pictureSize(), framesPerS), ...write.ack(this.#shownFrame)];
  }

  /** @param {"send" | "poll"} verb @param {number[]} bytes */
  async #request(verb, bytes) {
    const seat = this.#token ? [...write.attach(this.#token, this.#number), ...this.#standingOrders()] : [];
    const path = `/link/${verb}/${toHex([...seat, ...bytes])}`;
    const progress = { stalledMs: 0 };
    this.#requests.add(progress);
    const response = await fetch(path, { cache: "no-store", signal: this.#abort.signal });
    if (!response.ok) throw new Error(`the game answered ${response.status}`);
    const body = await readBody(response, () => (progress.stalledMs = 0));
    this.#requests.delete(progress);
    await this.#deliver(read(body));
  }

  /** @param {number[]} bytes */
  async #sendByRequest(bytes) {
    this.#sendsUnderWay++;
    await this.#request("send", bytes);
    this.#sendsUnderWay--;
    const unsent = this.#unsent;
    this.#unsent = null;
    if (unsent && performance.now() - this.#spokeMs < TUNING.staleMs) this.send(unsent);
  }

  /** @param {number[]} hello */
  async #helloThenPoll(hello) {
    await this.#request("send", hello);
    if (!this.#token) throw new Error("not welcomed");
    while (!this.#socketProven) {
      await this.#request("poll", []);
      await this.#rest();
    }
    this.send([]); // acknowledges what the last poll brought
  }

  /** Not while a picture is wanted, as a late acknowledgement looks like a slow link. */
  async #rest() {
    const expectsAnswer = performance.now() - this.#spokeMs < TUNING.quiet.attentiveMs;
    if (!this.#listener.isQuiet() || this.#listener.pictureSize()[0] || expectsAnswer) return;
    await new Promise((resolve) => {
      this.#endRest = () => resolve(null);
      setTimeout(resolve, TUNING.quiet.restMs);
    });
  }

  /** @param {Message[]} messages */
  async #deliver(messages) {
    for (const message of messages) {
      if (this.#abort.signal.aborted) return;
      if (message.type === "welcome") [this.#token, this.#number] = [message.token, message.visit];
      await this.#listener.receive(message);
      if (message.type === "frame") this.#shownFrame = Math.max(this.#shownFrame, message.number);
    }
  }

  #tick() {
    const quiet = this.#listener.isQuiet() ? TUNING.quiet : null;
    let stalled = false;
    for (const progress of this.#requests) {
      progress.stalledMs += TUNING.tickMs;
      stalled ||= progress.stalledMs > TUNING.requestStallMs;
    }
    if (this.#socketProven) {
      this.#socketSilentMs += TUNING.tickMs;
      stalled = this.#socketSilentMs > (quiet ?? TUNING).socketSilenceMs;
      if (stalled) this.#nextSocketDueMs = performance.now() + TUNING.socketRestMs;
    }
    if (stalled) this.#fail();
    else if (this.#socketProven) {
      if (!quiet || performance.now() - this.#spokeMs >= quiet.sendGapMs) this.send([]);
    } else if (this.#shownFrame && performance.now() >= this.#socketDueMs) this.#trySocket();
  }

  #trySocket() {
    this.#socketDueMs = performance.now() + TUNING.socketRetryMs;
    this.#socket?.close();
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/link/socket`);
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(Uint8Array.from(write.attach(this.#token, this.#number)));
    socket.onmessage = (event) => this.#hearSocket(socket, read(event.data)).catch(() => this.#fail());
    socket.onclose = () => {
      if (socket === this.#socket && this.#socketProven) this.#fail();
    };
  }

  /** @param {WebSocket} socket @param {Message[]} messages */
  async #hearSocket(socket, messages) {
    if (messages.length) this.#socketSilentMs = 0;
    await this.#deliver(messages);
    if (this.#abort.signal.aborted) return;
    if (socket !== this.#socket || !messages.some(({ type }) => type === "frame")) return;
    if (!this.#socketProven) this.#listener.useTransport("socket");
    this.#socketProven = true;
    this.send([]);
  }
}
