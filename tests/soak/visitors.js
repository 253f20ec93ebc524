// The soak's visitors. Each joins over one of the transports, queues, plays, looks at its result and goes,
// and some vanish on the way. All that they are shown is noted.

import { setTimeout as sleep } from "node:timers/promises";

import { TRANSPORTS, watch } from "../../remote/tests/conformance/links.js";
import { visit } from "../../remote/tests/conformance/visitor.js";
import { STAGE } from "../../remote/tests/protocol.js";
import { LOOPBACK } from "../../remote/tests/support/programs.js";

const STEP_MS = 100;
const VIEWS = [[160, 90], [90, 160], [128, 96], [195, 90]];
const NAMES = ["Åsa", "ころころ", "محمد", "Zoë O'Neil", "=1+1", "<b>Kim</b>"];

// Vanishing for good holds the stand up for 15 or 30 s, so it is rare.
const CHANCES = {
  reloads: 0.2, vanishesWaiting: 0.015, vanishesPlaying: 0.015,
  renames: 0.3, playsAgain: 0.15, saysGoodbye: 0.3,
};

/** What the tests' helpers take for a test: `end` undoes all that they did. */
export function scope() {
  const cleanUps = [];
  return {
    after: (cleanUp) => cleanUps.push(cleanUp),
    end: () => Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp())),
  };
}

export class Visitor {
  /** The conformance tests' visitor, while there is a connection. */
  phone = null;
  token;
  stageSinceMs = 0;
  gone = false;
  #scope = scope();
  #crowd;
  #plan;
  #busy = false;

  constructor(crowd, random) {
    const pick = (list) => list[Math.floor(random() * list.length)];
    const habits = Object.entries(CHANCES).map(([habit, chance]) => [habit, random() < chance]);
    const turn = random() * 2 * Math.PI;
    this.#crowd = crowd;
    this.transport = pick(TRANSPORTS);
    this.#plan = {
      ...Object.fromEntries(habits),
      view: pick(VIEWS), name: pick(NAMES), stick: [Math.sin(turn), Math.cos(turn)],
    };
  }

  async connect() {
    await this.disconnect();
    const hello = this.token && { token: this.token };
    const phone = await visit(this.#scope, this.#crowd.host, this.transport, hello);
    const [width, height] = this.#plan.view;
    let stage;
    const hear = (message) => {
      if (message.name === "TICKET" && message.stage !== stage) {
        stage = message.stage;
        this.stageSinceMs = performance.now();
      }
      this.#crowd.hear(message, this);
    };
    phone.link.received.forEach(hear);
    watch(phone.link.on("message", hear), { width, height, frames_per_s: 10 });
    Object.assign(this, { phone, token: phone.token });
  }

  disconnect() {
    this.phone = null;
    return this.#scope.end();
  }

  async go() {
    this.gone = true;
    if (this.phone && this.#plan.saysGoodbye) await this.sayGoodbye();
    await this.disconnect();
  }

  async sayGoodbye() {
    this.gone = true;
    this.phone?.link.send("GOODBYE");
    await sleep(STEP_MS);
    await this.disconnect();
  }

  /** Does the next thing, unless it is still doing the last. */
  async step() {
    if (this.#busy || this.gone) return;
    this.#busy = true;
    const life = this.#crowd.life;
    try {
      await this.#act();
    } catch (error) {
      if (life === this.#crowd.life && !this.gone)
        this.#crowd.fault(`a ${this.transport} visitor: ${error.message}`);
    }
    if (life === this.#crowd.life) this.#busy = false;
  }

  /** Gives up whatever it was asking of a game that has been killed. */
  interrupt() {
    this.#busy = false;
    return this.disconnect();
  }

  // True only the first time.
  #has(habit) {
    const has = this.#plan[habit];
    this.#plan[habit] = false;
    return has;
  }

  async #act() {
    if (!this.phone || this.phone.link.ended) return this.connect();
    const { stage, score } = this.phone.ticket;
    const mayVanish = !this.#crowd.steady;
    this.phone.input = { has_stick: 1, stick: this.#plan.stick };
    if (stage === STAGE.visiting) return this.phone.wish("join");
    if (stage === STAGE.called) return this.phone.wish("ready");
    if (stage === STAGE.waiting && this.#has("renames")) return this.phone.wish("rename", this.#plan.name);
    if (stage !== STAGE.finished) {
      const habit = stage === STAGE.waiting ? "vanishesWaiting" : "vanishesPlaying";
      if (mayVanish && this.#has(habit)) {
        this.gone = true;
        return this.disconnect();
      }
      return mayVanish && this.#has("reloads") && this.connect();
    }
    const life = this.#crowd.life;
    await this.#fetch(`/photo/${score}.png`);
    if (life !== this.#crowd.life) return;
    return this.#has("playsAgain") ? this.phone.wish("join") : this.go();
  }

  async #fetch(path) {
    const address = `http://${LOOPBACK}:${this.#crowd.host.port + 1}${path}`;
    const response = await fetch(address, { headers: { connection: "close" } });
    await response.arrayBuffer();
    if (!response.ok) throw new Error(`${path} gave ${response.status}`);
  }
}
