// The search's worked example in docs/protocol.md, against a game in a network namespace.

import assert from "node:assert/strict";
import { hostname } from "node:os";
import test from "node:test";

import { bytesOf, PAGE } from "./protocol-page.js";
import { requireNamespaces, startMachine } from "./support/namespaces.js";

requireNamespaces();

test("the example query gets the example reply, but for the game's id and name", async (t) => {
  const [query, example] = [...PAGE.matchAll(/^```search\n(.*?)^```/gms)].map(([, text]) => bytesOf(text));
  const machine = await startMachine(t);
  await machine.startHost("korokoro-mock", ["--bind", "127.0.0.1"]);
  const reply = await machine.node(`
    import { createSocket } from "node:dgram";
    const socket = createSocket("udp4").on("message", (bytes) => (console.log(bytes.toString("hex")), process.exit()));
    setInterval(() => socket.send(Buffer.from("${query.toString("hex")}", "hex"), 47469, "127.0.0.1"), 100);
    setTimeout(() => process.exit(1), 30000);`);
  const [ID_AT, NAME_AT] = [10, 18];
  assert.equal(example.length, NAME_AT + 1 + example[NAME_AT]);
  const name = Buffer.from(hostname()).subarray(0, 45);
  const wanted = Buffer.concat([example.subarray(0, NAME_AT), Buffer.from([name.length]), name]);
  Buffer.from(reply, "hex").copy(wanted, ID_AT, ID_AT, ID_AT + 4);
  assert.equal(reply, wanted.toString("hex"));
});
