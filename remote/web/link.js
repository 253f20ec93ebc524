// Keeps this phone in its seat: joins, remembers the token, and comes back after any break.

import { Visit } from "./visit.js";

const RETRY_MS = 700;
const TOKEN_KEY = "korokoro-token";

/**
 * @typedef {"joining" | "joined" | "lost" | "closed"} LinkState
 * @typedef {Omit<import("./visit.js").VisitListener, "fail"> & {
 *   changeState: (state: LinkState) => void,
 *   refuse: (refusal: import("./wire.js").Refusal) => void}} LinkListener
 */

/** Storage throws where cookies are blocked; the seat is then lost on a reload, and no more. */
const tokenStore = {
  get() {
    try {
      return sessionStorage.getItem(TOKEN_KEY) ?? "";
    } catch {
      return "";
    }
  },
  /** @param {string} token */
  set(token) {
    try {
      sessionStorage.setItem(TOKEN_KEY, token);
    } catch {
      // Nothing depends on it.
    }
  },
};

export class Link {
  #listener;
  #code = new URLSearchParams(location.search).get("code")?.trim() ?? "";
  #token = new URLSearchParams(location.hash.slice(1)).get("token") ?? tokenStore.get();
  #httpsPort = 0;
  /** @type {Visit | null} */
  #visit = null;
  #retryTimer = 0;
  #wanted = false;
  /** @type {LinkState} */
  #state = "joining";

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
    return `https://${location.hostname}:${this.#httpsPort}/?${query}#token=${this.#token}`;
  }

  join(code = this.#code) {
    this.#code = code.trim();
    this.#wanted = true;
    // Leaves the token out of the address bar, and a typed code in it for a reload.
    history.replaceState(null, "", `/?${new URLSearchParams({ code: this.#code })}`);
    this.#restart();
  }

  /** @param {number[]} bytes */
  send(bytes) {
    this.#visit?.send(bytes);
  }

  /** @param {LinkState} state */
  #setState(state) {
    this.#state = state;
    this.#listener.changeState(state);
  }

  #stop() {
    clearTimeout(this.#retryTimer);
    this.#visit?.end();
    this.#visit = null;
  }

  #restart() {
    this.#stop();
    if (this.joined) this.#setState("lost");
    if (!this.#wanted || document.hidden) return;
    this.#visit = new Visit(this.#token, this.#code, {
      ...this.#listener,
      receive: (message) => this.#receive(message),
      fail: () => this.#retry(this.#state === "closed" ? "closed" : "lost"),
    });
  }

  /** @param {LinkState} state */
  #retry(state) {
    this.#stop();
    this.#setState(state);
    this.#retryTimer = setTimeout(() => this.#restart(), RETRY_MS);
  }

  /** @param {import("./wire.js").Message} message */
  async #receive(message) {
    if (message.type === "goodbye") {
      this.#retry("closed");
    } else if (message.type === "refusal" && message.reason === "noSeat") {
      this.#retry("lost");
    } else if (message.type === "refusal") {
      this.#wanted = false;
      this.#stop();
      this.#setState("joining");
      this.#listener.refuse(message);
    } else {
      if (message.type === "welcome") {
        this.#token = message.token;
        this.#httpsPort = message.httpsPort;
        tokenStore.set(message.token);
      }
      await this.#listener.receive(message);
      // The game ends its welcome with the input to carry on from.
      if (message.type === "input") this.#setState("joined");
    }
  }
}
