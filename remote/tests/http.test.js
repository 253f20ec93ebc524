// The browser transport's plain requests, with the page's own codec and no browser.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { request } from "node:http";
import { text, buffer } from "node:stream/consumers";
import { connect } from "node:net";
import test from "node:test";
import { connect as connectSecurely } from "node:tls";

import { read, toHex, write } from "../web/wire.js";
import { startMock } from "./mock.js";
import { FIRST_LOAD } from "./page-files.js";
import { LOOPBACK } from "./support/programs.js";

const PAGE_FOLDER = new URL("../web/", import.meta.url);

// Not fetch, which would tidy the path.
async function ask(mock, path, method = "GET") {
  const [response] = await once(request({ host: LOOPBACK, port: mock.port + 1, path, method }).end(), "response");
  return response;
}

async function exchange(mock, verb, ...messages) {
  const body = await buffer(await ask(mock, `/link/${verb}/${toHex(messages.flat())}`));
  return read(Uint8Array.from(body).buffer);
}

test("the page is small, and only its own files are served", async (t) => {
  const mock = await startMock(t);
  const names = readdirSync(PAGE_FOLDER).filter((name) => !name.endsWith(".d.ts"));
  let total = 0;
  for (const name of names) {
    const body = await buffer(await ask(mock, `/${name}`));
    assert.equal(body.length, statSync(new URL(name, PAGE_FOLDER)).size);
    if (FIRST_LOAD.includes(name)) total += body.length;
  }
  assert.ok(total < 100000, `${total} bytes`);

  const page = await ask(mock, "/?code=%3Cb%3Emine");
  assert.equal(page.headers["strict-transport-security"], undefined);
  assert.doesNotMatch(await text(page), /mine/);
  const refusals = [
    ["/../tests/mock.js", 404], ["/%2e%2e/tests/mock.js", 404], ["/..%2ftests%2fmock.js", 404],
    ["/certificate.pem", 404], ["/absent.js", 404], ["/link/send/xyz", 400],
    [`/link/send/${"00".repeat(513)}`, 400], ["/", 405, "POST"],
  ];
  for (const [path, status, method] of refusals) {
    assert.equal((await ask(mock, path, method)).resume().statusCode, status, path);
  }
  assert.equal((await mock.stop()).stderr, "");
});

test("long polls bring two frames, then more only for acknowledgements", async (t) => {
  const mock = await startMock(t);
  const [welcome] = await exchange(mock, "send", write.hello("", mock.code));
  assert.equal(welcome.httpsPort, mock.port + 2);
  const numbers = [];
  const poll = async (acknowledged) => {
    const mail = await exchange(mock, "poll", write.attach(welcome.token), write.view([64, 36]), write.ack(acknowledged));
    numbers.push(...mail.filter(({ type }) => type === "frame").map(({ number }) => number));
  };
  while (numbers.length < 2) await poll(0);
  await poll(0);
  await poll(0);
  assert.deepEqual(numbers, [1, 2]);
  while (numbers.length < 3) await poll(1);
  assert.deepEqual(numbers, [1, 2, 3]);

  const stranger = await exchange(mock, "poll", write.attach("ab".repeat(16)), write.view([64, 36]));
  assert.deepEqual(stranger.map(({ reason }) => reason), ["noSeat"]);
  assert.ok(!mock.stdout.includes(welcome.token) && !mock.stderr.includes(welcome.token));
});

test("idle connections keep nobody out", async (t) => {
  const mock = await startMock(t);
  for (let count = 0; count < 200; count++) {
    const socket = connect(mock.port + (count % 3), LOOPBACK).on("error", () => {});
    t.after(() => socket.destroy());
    await once(socket, "connect");
  }
  const [welcome] = await exchange(mock, "send", write.hello("", mock.code));
  assert.equal(welcome.type, "welcome");
});

test("HTTPS speaks HTTP/1.1, with the same certificate after a restart", async (t) => {
  const greet = async (mock) => {
    const options = { rejectUnauthorized: false, ALPNProtocols: ["h2", "http/1.1"] };
    const socket = connectSecurely(mock.port + 2, LOOPBACK, options);
    await once(socket, "secureConnect");
    assert.equal(socket.alpnProtocol, "http/1.1");
    const { fingerprint256, subjectaltname } = socket.getPeerCertificate();
    socket.destroy();
    await mock.stop();
    return { fingerprint256, subjectaltname };
  };
  const first = await startMock(t);
  const before = await greet(first);
  assert.equal(before.subjectaltname, `IP Address:${LOOPBACK}`);
  assert.deepEqual(await greet(await startMock(t, [], { port: first.port, dataFolder: first.dataFolder })), before);
});
