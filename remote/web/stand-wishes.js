// What this phone asks of a stand. One wish is under way at a time, and is repeated until a ticket
// has its number.

import { write } from "./wire.js";

const REPEAT_MS = 600;

/** @typedef {import("./wire.js").Ticket} Ticket @typedef {import("./wire.js").WishKind} WishKind */

/** @typedef {import("./wire.js").Stroke} Stroke */

export class Wishes {
  #link;
  /** @type {{kind: WishKind, text: string, stroke?: Stroke, number: number,
   *   granted: (ticket: Ticket) => void}[]} */
  #line = [];
  /** The newest ticket's number; null from a welcome until the next. @type {number | null} */
  #echo = null;
  #timer = 0;

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.#link = link;
  }

  /** @param {WishKind[]} kinds */
  includes(...kinds) {
    return this.#line.some(({ kind }) => kinds.includes(kind));
  }

  /** @param {WishKind} kind @param {Stroke} [stroke] @returns {Promise<Ticket>} The ticket that answers it. */
  make(kind, text = "", stroke) {
    return new Promise((granted) => {
      if (this.#line.push({ kind, text, stroke, number: 0, granted }) === 1) this.#send();
    });
  }

  /** The game may be a new one, which counts from zero. */
  renumber() {
    this.#echo = null;
    for (const wish of this.#line) wish.number = 0;
  }

  /** @param {Ticket} ticket @returns {boolean} False for one that a newer ticket has overtaken. */
  hear(ticket) {
    if (this.#echo !== null && ticket.wish < this.#echo) return false;
    this.#echo = ticket.wish;
    const [first] = this.#line;
    if (first?.number && ticket.wish >= first.number) this.#line.shift()?.granted(ticket);
    if (!this.#line[0]?.number) this.#send();
    return true;
  }

  #send() {
    clearTimeout(this.#timer);
    const [first] = this.#line;
    if (!first || this.#echo === null) return;
    first.number ||= this.#echo + 1;
    this.#link.send(write.wish(first.number, first.kind, first.text, first.stroke));
    this.#timer = setTimeout(() => this.#send(), REPEAT_MS);
  }
}
