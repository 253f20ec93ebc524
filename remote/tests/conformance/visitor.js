// A phone at a stand, as docs/protocol.md describes one: it reads tickets and sends wishes.

import { STAGE, WISH } from "../protocol.js";
import { atEnd } from "../support/programs.js";
import { until } from "../support/waiting.js";
import { greet } from "./links.js";

const REPEAT_MS = 50;
const ALIVE_MS = 1000;

/**
 * Joins, waits for the first ticket, and wishes nothing yet. `hello` changes HELLO's fields, such as `token`.
 * The visitor has `link`, `token` and the newest `ticket`, whose `visitor` field is its name. While it is
 * called or playing it sends `input`, if the test sets that to some of INPUT's fields: `{ has_stick: 1,
 * stick: [0, 1] }`. `close()` vanishes without a goodbye.
 */
export async function visit(t, host, transport, hello) {
  const link = await greet(t, host, transport, hello);
  let { sequence } = await link.find("INPUT");
  let pending = null;
  let spokeMs = 0;
  const visitor = {
    link,
    token: link.token,
    ticket: await link.find("TICKET"),
    input: null,

    /** Waits until the newest ticket passes, and returns it. */
    waitFor: (passes) => until(`a ticket where ${passes}`, () => passes(visitor.ticket) && visitor.ticket),

    /** Waits for a ticket of this stage since the last wish was made, however brief. */
    reach: (stage) => link.find("TICKET", (ticket) => ticket.stage === STAGE[stage], visitor.wishedAt),

    /** Repeats a wish, one of WISH's keys or a number, and returns the first ticket that answers it. */
    async wish(kind, text = "", more = {}) {
      const number = visitor.ticket.wish + 1;
      pending = { number, kind: WISH[kind] ?? kind, text, ...more };
      speak("WISH", pending);
      const answer = await link.find("TICKET", (ticket) => ticket.wish >= number);
      visitor.wishedAt = link.received.indexOf(answer);
      pending = null;
      return answer;
    },

    close() {
      clearInterval(timer);
      link.close();
    },
  };

  function speak(name, values) {
    spokeMs = performance.now();
    link.send(name, values);
  }

  // A poll and a socket can overtake each other.
  const hear = (message) => {
    if (message.name === "TICKET" && message.wish >= visitor.ticket.wish) visitor.ticket = message;
  };
  link.received.forEach(hear);
  link.on("message", hear);
  const timer = setInterval(() => {
    if (link.ended) return;
    const hasBall = [STAGE.called, STAGE.playing].includes(visitor.ticket.stage);
    if (pending) speak("WISH", pending);
    if (hasBall && visitor.input) speak("INPUT", { ...visitor.input, sequence: ++sequence });
    if (performance.now() - spokeMs > ALIVE_MS) speak("ALIVE");
  }, REPEAT_MS);
  atEnd(t, visitor.close);
  return visitor;
}
