// Keeps this phone in its seat: joins, remembers the token, and comes back after any break.

import { APP_BROWSER } from "./dom.js";
import { recall, remember } from "./memory.js";
import { Visit } from "./visit.js";

const TUNING = { retryMs: 700, longLostMs: 15000, rivalMs: 10000 };

/**
 * @typedef {"joining" | "joined" | "lost" | "longLost" | "closed" | "full" | "elsewhere"} LinkState
 * @typedef {Omit<import("./visit.js").VisitListener, "fail"> & {
 *   changeState: (state: LinkState) => void,
 *   refuse: (refusal: import("./wire.js").Refusal, codeHasChanged: boolean) => void}} LinkListener
 */

export class Link {
  #listener;
  #code = new URLSearchParams(location.search).get("code")?.trim() ?? "";
  // A second scan opens a new tab, so the seat is the browser's and not this tab's.
  #token = new URLSearchParams(location.hash.slice(1)).get("token") || recall("token");
  #httpsPort = 0;
  /** @type {Visit | null} */
  #visit = null;
  #retryTimer = 0;
  #wanted = false;
  #codeHasWorked = false;
  #lostMs = 0;
  #hasJoined = false;
  #unseatedMs = -Infinity;
  /** @type {LinkState} */
  #state = "joining";
  /** Whether the last welcome was back into the seat that this tab had before. */
  keptSeat = false;
  /** The seat is on its way to another page, so this one lets it go when it is taken. */
  expectsRival = false;

  /** @param {LinkListener} listener */
  constructor(listener) {
    this.#listener = listener;
    // A hidden page's timers stall, so it lets go, and the game holds its seat.
    document.addEventListener("visibilitychange", () => this.#restart());
  }

  get code() {
    return this.#code;
  }

  get joined() {
    return this.#state === "joined";
  }

  /** The same page over HTTPS. That is another origin, so the token crosses in the fragment. */
  get secureAddress() {
    const query = new URLSearchParams({ code: this.#code });
    // LINE's own browser cannot pass the certificate warning, and this has it open the phone's.
    if (APP_BROWSER === "line") query.set("openExternalBrowser", "1");
    return `https://${location.hostname}:${this.#httpsPort}/?${query}#token=${this.#token}`;
  }

  /** Whether the welcome was back into a seat at a stand. */
  get isBackAtStand() {
    return this.keptSeat && this.#token === recall("standToken");
  }

  noteStand() {
    remember("standToken", this.#token);
  }

  join(code = this.#code) {
    this.#code = code.trim();
    this.#wanted = true;
    this.#codeHasWorked = false;
    // Leaves the token out of the address bar, and a typed code in it for a reload.
    history.replaceState(history.state, "", `/?${new URLSearchParams({ code: this.#code })}`);
    this.#restart();
  }

  /** @param {number[]} bytes */
  send(bytes) {
    this.#visit?.send(bytes);
  }

  /** @param {LinkState} state */
  #setState(state) {
    if (state === "lost" && this.#state !== "lost") this.#lostMs = performance.now();
    this.#state = state;
    this.#listener.changeState(state);
  }

  #stop() {
    clearTimeout(this.#retryTimer);
    this.#visit?.end();
  }

  #restart() {
    this.#stop();
    if (this.joined) this.#setState("lost");
    if (!this.#wanted || document.hidden) return;
    if (this.#hasJoined) this.#token = recall("token") || this.#token;
    const listener = { ...this.#listener, receive: this.#receive.bind(this), fail: () => this.#fail() };
    this.#visit = new Visit(this.#token, this.#code, listener, this.#visit);
  }

  #fail() {
    // A link that has just broken is often whole again at once; one that keeps breaking must not spin.
    if (this.joined && performance.now() - this.#lostMs > TUNING.retryMs) this.#restart();
    else if (this.#state === "closed" || this.#state === "longLost") this.#retry(this.#state);
    else if (this.#state === "lost" && performance.now() - this.#lostMs > TUNING.longLostMs) this.#retry("longLost");
    else this.#retry("lost");
  }

  /** @param {LinkState} state */
  #retry(state) {
    this.#stop();
    this.#setState(state);
    this.#retryTimer = setTimeout(() => this.#restart(), TUNING.retryMs);
  }

  /** Two pages with one token would take the seat from each other for ever. The older gives way. */
  #loseSeat() {
    const hasRival = this.expectsRival || performance.now() - this.#unseatedMs < TUNING.rivalMs;
    this.#unseatedMs = hasRival ? -Infinity : performance.now();
    if (!hasRival) return this.#retry("lost");
    this.#stop();
    this.#setState("elsewhere");
  }

  /** @param {import("./wire.js").Message} message */
  async #receive(message) {
    if (message.type === "goodbye") {
      this.#retry("closed");
    } else if (message.type === "refusal" && message.reason === "noSeat") {
      this.#loseSeat();
    } else if (message.type === "refusal" && message.reason === "full") {
      this.#retry("full");
    } else if (message.type === "refusal") {
      this.#wanted = false;
      this.#stop();
      this.#setState("joining");
      this.#listener.refuse(message, this.#codeHasWorked && message.reason === "wrongCode");
    } else {
      if (message.type === "welcome") {
        this.keptSeat = message.token === this.#token;
        this.#codeHasWorked = this.#hasJoined = true;
        this.#token = message.token;
        this.#httpsPort = message.httpsPort;
        remember("token", message.token);
      }
      await this.#listener.receive(message);
      // The game ends its welcome with the input to carry on from.
      if (message.type === "input") this.#setState("joined");
    }
  }
}
