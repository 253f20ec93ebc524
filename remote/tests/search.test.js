// Finding games by broadcast. Every program here runs inside the test's own network namespaces.

import assert from "node:assert/strict";
import test from "node:test";

import { cable, programPath, requireNamespaces, startMachine } from "./support/namespaces.js";
import { assertOneLine, findOnPath, waitForOutput } from "./support/programs.js";

requireNamespaces();

const SEARCH = ["--code", "TEST42", "--headless"];

async function startPair(t) {
  const phone = await startMachine(t);
  const game = await startMachine(t, phone);
  await cable([phone, "wlan0", "192.168.7.2/24"], [game, "wlan0", "192.168.7.1/24"]);
  return { phone, game };
}

async function listed(machine) {
  const result = await machine.run("korokoro-remote", SEARCH);
  assertOneLine(result, 1, /games answered: name one/);
  return result.stdout.trim().split("\n").map((line) => line.split(" ")[0]).sort();
}

/** Sends `count` queries of `size` bytes from `machine`. Gives the replies, and the seconds that it all took. */
async function query(machine, address, { size = 64, count = 1 } = {}) {
  return JSON.parse(await machine.node(`
    import { createSocket } from "node:dgram";
    import { once } from "node:events";
    import { setTimeout as sleep } from "node:timers/promises";
    const replies = [], socket = createSocket("udp4").on("message", (bytes) => replies.push(bytes.toString("latin1")));
    await once(socket.bind(), "listening");
    socket.setBroadcast(true);
    const bytes = Buffer.alloc(${size}), began = performance.now();
    bytes.write("KORO?\\x01abcd");
    for (let sent = 0; sent < ${count}; sent++) {
      socket.send(bytes, 47469, "${address}");
      await sleep(1);
    }
    await sleep(700);
    socket.close();
    console.log(JSON.stringify({ replies, seconds: (performance.now() - began) / 1000 }));`));
}

test("no game gets one line; one game is joined, though it answers on two networks", async (t) => {
  const { phone, game } = await startPair(t);
  assertOneLine(await phone.run("korokoro-remote", SEARCH), 1, /no game answered.*give the address/);

  await cable([phone, "eth0", "10.1.0.2/16"], [game, "eth0", "10.1.0.1/16"]);
  const mock = await game.startHost("korokoro-mock", ["--port", 5000, "--log"]);
  const remote = phone.start("korokoro-remote", [...SEARCH, "--join-found"]);
  await waitForOutput(remote, /^Found: (192\.168\.7\.1|10\.1\.0\.1):5000 /);
  await waitForOutput(mock, /"phone"/);
});

test("a game that was found is sent the code only once the user has accepted it", async (t) => {
  const { phone, game } = await startPair(t);
  const mock = await game.startHost("korokoro-mock", ["--log"]);
  const unasked = await phone.run("korokoro-remote", [...SEARCH, "--seconds", 5]); // in case it does join
  assertOneLine(unasked, 1, /code was not sent.*192\.168\.7\.1:47470.*--join-found/);
  const answerAtTerminal = async (answer) => {
    const command = [`'${programPath("korokoro-remote")}'`, ...SEARCH].join(" ");
    const terminal = phone.start(findOnPath("script"), ["-qec", command, "/dev/null"], { stdin: "pipe" });
    await waitForOutput(terminal, /Found: 192\.168\.7\.1:47470[^]*\[y\/N\]/);
    terminal.child.stdin.write(`${answer}\n`);
    return terminal;
  };
  assert.equal((await (await answerAtTerminal("")).exited).status, 1);
  assert.doesNotMatch(mock.stdout, /"phone"/);
  await answerAtTerminal("y");
  await waitForOutput(mock, /"phone"/);
});

test("games on every interface are listed: bound or not, and several on one machine", async (t) => {
  const { phone, game } = await startPair(t);
  const other = await startMachine(t, phone);
  await cable([phone, "eth0", "10.1.0.2/16"], [other, "eth0", "10.1.0.1/16"]);
  await game.startHost("korokoro-mock");
  await game.startHost("korokoro-mock", ["--bind", "192.168.7.1", "--port", 5000]);
  await other.startHost("korokoro-mock", ["--bind", "10.1.0.1"]);
  assert.deepEqual(await listed(phone), ["10.1.0.1:47470", "192.168.7.1:47470", "192.168.7.1:5000"]);
});

test("a game on loopback opens nothing else, and is found only from its own machine", async (t) => {
  const { phone, game } = await startPair(t);
  for (const port of [5000, 6000]) await game.startHost("korokoro-mock", ["--bind", "127.0.0.1", "--port", port]);
  const sockets = (await game.sh("ss -Hlntu")).trim().split("\n");
  assert.ok(sockets.length >= 8);
  for (const line of sockets) assert.match(line.split(/\s+/)[4], /^127\./);
  assertOneLine(await phone.run("korokoro-remote", SEARCH), 1, /no game answered/);
  assert.deepEqual(await listed(game), ["127.0.0.1:5000", "127.0.0.1:6000"]);
});

test("a reply is small, has no code, is rate-limited, and stays on the network that --bind names", async (t) => {
  const { phone, game } = await startPair(t);
  const outsider = await startMachine(t, phone);
  await cable([outsider, "eth0", "10.1.0.2/16"], [game, "eth0", "10.1.0.1/16"]);
  for (const [machine, name] of [[phone, "wlan0"], [outsider, "eth0"]]) await machine.sh(`ip route add default dev ${name}`);
  await game.startHost("korokoro-mock", ["--bind", "192.168.7.1"]);

  for (const address of ["255.255.255.255", "192.168.7.255", "192.168.7.1"]) {
    const { replies } = await query(phone, address);
    assert.equal(replies.length, 1, address);
    assert.ok(replies[0].startsWith("KORO!\x01abcd") && replies[0].length <= 64);
    assert.doesNotMatch(replies[0], /TEST42/i);
  }
  assert.deepEqual((await query(phone, "192.168.7.255", { size: 63 })).replies, []);
  assert.deepEqual((await query(outsider, "255.255.255.255")).replies, []);
  const { replies, seconds } = await query(phone, "192.168.7.255", { count: 600 });
  assert.ok(replies.length >= 50 && replies.length <= 50 + 50 * seconds, `${replies.length} in ${seconds} s`);
});
