// The browser transport under crowds and odd requests, against a mock that each test starts.

import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import * as http from "node:http";
import * as https from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { read, toHex, write } from "../web/wire.js";
import { programPath } from "./support/namespaces.js";
import { atEnd, findOnPath, LOOPBACK, run, start, startHost, temporaryFolder } from "./support/programs.js";
import { until } from "./support/waiting.js";

const MOCK = "korokoro-mock";
const MOST_CONNECTIONS = 400;
const LINUX_ONLY = { skip: process.platform !== "linux" && "needs /proc and prlimit" };

/** A phone on one kept-alive connection. `sockets` gains another if that is ever cut. */
async function joinByRequests(t, mock, secure) {
  const { Agent, get } = secure ? https : http;
  const agent = new Agent({ keepAlive: true, maxSockets: 1, rejectUnauthorized: false });
  atEnd(t, () => agent.destroy());
  const sockets = new Set();
  const ask = async (verb, ...messages) => {
    const path = `/link/${verb}/${toHex(messages.flat())}`;
    const [response] = await once(
      get({ host: LOOPBACK, port: mock.port + (secure ? 2 : 1), path, agent }),
      "response",
    );
    sockets.add(response.socket);
    return read(Uint8Array.from(await buffer(response)).buffer);
  };
  const [{ token }] = await ask("send", write.hello("", mock.code));
  let shown = 0;
  const awaitFrame = () =>
    until("a frame", async () => {
      const mail = await ask("poll", write.attach(token), write.view([64, 36]), write.ack(shown));
      const frame = mail.findLast(({ type }) => type === "frame");
      return frame && (shown = frame.number);
    });
  await awaitFrame();
  return { sockets, awaitFrame };
}

async function joinNatively(t, mock) {
  const frames = temporaryFolder(t);
  const remote = start(t, "korokoro-remote", [
    mock.address,
    "--code",
    mock.code,
    "--headless",
    "--frames",
    frames,
  ]);
  await until("a native frame", () => readdirSync(frames).length > 0);
  await remote.stop();
}

/** Opens connections of which every second one says only the start of something. */
async function crowd(t, port, count, beginning, localAddress) {
  const sockets = Array.from({ length: count }, () =>
    connect({ port, host: LOOPBACK, localAddress })
      .on("error", () => {})
      .resume(),
  );
  atEnd(t, () => sockets.forEach((socket) => socket.destroy()));
  await Promise.all(sockets.map((socket) => once(socket, "connect")));
  sockets.forEach((socket, index) => index % 2 && socket.write(beginning));
  return sockets;
}

async function crowdEveryPort(t, mock, count, from = LOOPBACK) {
  await crowd(t, mock.port, count, "\x04\0\0", from);
  return [
    ...(await crowd(t, mock.port + 1, count, "GET / HTTP/1.1\r\nHost: ga", from)),
    ...(await crowd(t, mock.port + 2, count, Buffer.from("1603010200010001", "hex"), from)),
  ];
}

/** Sends the bytes as they are, and gives all that comes before the game closes the connection. */
async function sendRaw(mock, bytes) {
  let answer = "";
  const socket = connect(mock.port + 1, LOOPBACK)
    .on("error", () => {})
    .on("data", (data) => (answer += data));
  socket.write(bytes);
  await until(`the end of ${JSON.stringify(String(bytes).slice(0, 40))}`, () => socket.destroyed);
  return answer;
}

for (const count of [200, 450]) {
  test(`${count} idle or slow connections on each port keep nobody out, and disturb nobody`, async (t) => {
    const mock = await startHost(t, MOCK);
    const players = [await joinByRequests(t, mock, false), await joinByRequests(t, mock, true)];
    let crowded = false;
    const playing = players.map(async (player) => {
      while (!crowded) await player.awaitFrame();
      await player.awaitFrame();
    });
    const strangers = await crowdEveryPort(t, mock, count);
    for (const secure of [false, true]) await joinByRequests(t, mock, secure);
    await joinNatively(t, mock);
    crowded = true;
    await Promise.all(playing);
    assert.deepEqual(
      players.map(({ sockets }) => sockets.size),
      [1, 1],
    );
    assert.ok(strangers.filter((socket) => !socket.destroyed).length <= MOST_CONNECTIONS);
  });
}

test("a game with few descriptors still has room for players", LINUX_ONLY, async (t) => {
  const mock = await startHost(t, findOnPath("prlimit"), ["--nofile=100", programPath(MOCK)]);
  // With so few places, only its address keeps a newcomer from being pushed out with the flood.
  await crowdEveryPort(t, mock, 200, "127.0.0.2");
  await joinByRequests(t, mock, false);
  await joinNatively(t, mock);
});

test("with no descriptor left the link rests, and then recovers", LINUX_ONLY, async (t) => {
  const mock = await startHost(t, MOCK);
  const { pid } = mock.child;
  const limit = (files) => run(t, findOnPath("prlimit"), ["--pid", pid, `--nofile=${files}:`]);
  // Clock ticks of work, by all its threads: a loaded machine can only make them fewer.
  const work = () =>
    readFileSync(`/proc/${pid}/stat`, "utf8")
      .split(" ")
      .slice(13, 15)
      .reduce((sum, ticks) => sum + Number(ticks), 0);
  assert.equal((await limit(readdirSync(`/proc/${pid}/fd`).length)).status, 0);
  await crowdEveryPort(t, mock, 20);
  const before = work();
  await sleep(2000);
  assert.ok(work() - before < 20, `${work() - before} ticks in 2 s`);
  await limit(1024);
  for (const secure of [false, true]) await joinByRequests(t, mock, secure);
  await joinNatively(t, mock);
});

test("a connection that asks too often is closed", async (t) => {
  const mock = await startHost(t, MOCK);
  const [welcome] = read(
    await (
      await fetch(`http://${LOOPBACK}:${mock.port + 1}/link/send/${toHex(write.hello("", mock.code))}`)
    ).arrayBuffer(),
  );
  const socket = connect(mock.port + 1, LOOPBACK).on("error", () => {});
  socket.write(
    "GET /link/socket HTTP/1.1\r\nHost: game\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n" +
      "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
  );
  assert.match(String(await once(socket, "data")), /^HTTP\/1\.1 101/);
  const attach = write.attach(welcome.token);
  const message = Buffer.from([0x82, 0x80 | attach.length, 0, 0, 0, 0, ...attach]);
  const burst = Buffer.concat(Array(500).fill(message));
  socket.write(burst);
  await once(socket, "data");
  assert.ok(!socket.destroyed);
  await until("the game to hang up", () => {
    socket.resume().write(burst);
    return socket.destroyed;
  });
  await joinByRequests(t, mock, false);
});

test("nothing but the page's own files is served, however it is asked for", async (t) => {
  // A copy of the program, since it finds its page beside itself.
  const root = temporaryFolder(t);
  const [program, page] = [join(root, "bin", MOCK), join(root, "share/korokoro/mock-web")];
  for (const folder of [join(root, "bin"), join(page, "inner"), join(page, "folder.js")])
    mkdirSync(folder, { recursive: true });
  copyFileSync(programPath(MOCK), program);
  writeFileSync(join(page, "index.html"), "the page");
  for (const name of ["../secret.js", "inner/secret.js", ".secret.js", "secret.txt", "secret.js~"])
    writeFileSync(join(page, name), "SECRET");
  symlinkSync("../secret.js", join(page, "link.js"));
  await run(t, findOnPath("mkfifo"), [join(page, "pipe.js")]);
  const mock = await startHost(t, program);
  const ask = (path, { method = "GET", headers = "" } = {}) =>
    sendRaw(mock, `${method} ${path} HTTP/1.1\r\nHost: game\r\nConnection: close\r\n${headers}\r\n`);

  const paths = [
    "/../secret.js",
    "/%2e%2e/secret.js",
    "/..%2fsecret.js",
    "/%252e%252e%252fsecret.js",
    "/..\\secret.js",
    "../secret.js",
    "/%c0%ae%c0%ae/secret.js",
    "/inner/secret.js",
    "/inner/../../secret.js",
    `/${page}/../secret.js`,
    "/.secret.js",
    "/secret.txt",
    "/secret.txt%00.js",
    "/secret.js~",
    "/link.js",
    "/pipe.js",
    "/folder.js",
    "/inner/",
    "/%",
    "/link/../link.js",
    "http://game/../secret.js",
    `/${"a".repeat(3000)}.js`,
  ];
  for (const path of paths) assert.doesNotMatch(await ask(path), /SECRET|^HTTP\S+ 200/, path);
  for (const method of ["POST", "PUT", "DELETE", "HEAD", "OPTIONS", "PATCH", "TRACE", "CONNECT", "ROLL"]) {
    assert.doesNotMatch(await ask("/", { method }), /the page|^HTTP\S+ 200/, method);
  }
  for (const headers of [
    `Cookie: ${"a".repeat(100000)}\r\n`,
    "Accept: a/b\r\n".repeat(5000),
    "Connection: Upgrade\r\nUpgrade: h2c\r\n",
  ]) {
    assert.doesNotMatch(await ask("/", { headers }), /the page|^HTTP\S+ 101/);
  }
  assert.match(await ask("/"), /^HTTP\/1\.1 200[^]*the page$/);
  assert.equal((await mock.stop()).status, 0);
});
