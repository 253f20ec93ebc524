// A small, correct client, into which a test can put one mistake.

import { encode, NO_TOKEN } from "../protocol.js";
import { atEnd } from "../support/programs.js";
import { helloFor, openLink } from "./links.js";

const CORRECT = {
  inputGapMs: 30,
  /** Called with each new link. */
  prepare() {},
  /** Changes a message's values before it is sent; null leaves it out. */
  change: (name, values) => values,
  /** Changes its bytes. */
  spoil: (name, bytes) => bytes,
  /** What to carry on from, given the game's INPUT and its own last. */
  carryOn: (theirs) => theirs,
  /** Whether a message from the game hangs it, or makes it start again. */
  hangsOn: () => false,
  restartsOn: () => false,
  returns: true,
  heedsGoodbye: true,
};

export function startClient(t, host, transport, mistakes = {}) {
  const habits = { ...CORRECT, ...mistakes };
  const client = { visits: 0, token: NO_TOKEN, input: { sequence: 0, stroke: 0, presses: [] }, seated: false, stopped: false };
  let link;

  function send(name, values) {
    const changed = habits.change(name, values, client);
    if (changed) link.sendBytes(name, habits.spoil(name, encode(name, changed)));
  }

  function hear(message) {
    if (habits.hangsOn(message) || (message.name === "GOODBYE" && habits.heedsGoodbye)) {
      client.stopped = true;
      link.close();
    } else if (habits.restartsOn(message) || (message.name === "REFUSAL" && message.reason === 4)) {
      comeBack();
    } else if (message.name === "WELCOME") {
      client.token = message.token;
    } else if (message.name === "INPUT") {
      client.input = habits.carryOn(message, client.input);
      client.seated = true;
      send("VIEW", { width: 320, height: 180, frames_per_s: 60 });
    } else if (message.name === "FRAME") {
      send("ACK", { frame_number: message.number });
    }
  }

  function join() {
    client.visits++;
    link = openLink(t, host, transport).on("message", hear).on("end", comeBack);
    habits.prepare(link);
    send("HELLO", helloFor(host, { token: client.token }));
  }

  function comeBack() {
    client.seated = false;
    link.close();
    if (habits.returns && host.running && !client.stopped) setTimeout(() => client.stopped || join(), 50);
  }

  const timer = setInterval(() => {
    if (!client.seated) return;
    client.input = { ...client.input, sequence: client.input.sequence + 1, has_accel: 1, accel: [0, -4, 8.96] };
    send("INPUT", client.input);
  }, habits.inputGapMs);
  atEnd(t, () => {
    client.stopped = true;
    clearInterval(timer);
  });
  join();
  return client;
}
