// The game's address, its join screen and --doctor, inside the test's own network namespaces.

import assert from "node:assert/strict";
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import {
  cable,
  programPath,
  requireNamespaces,
  startMachine,
} from "../../remote/tests/support/namespaces.js";
import {
  assertOneLine,
  findOnPath,
  run,
  temporaryFolder,
  waitForOutput,
} from "../../remote/tests/support/programs.js";
import { until } from "../../remote/tests/support/waiting.js";
import { FIELD, writeJson } from "./game.js";

requireNamespaces();

const urlAt = (address) => `http://${address}:47471/?code=TEST42`;

async function startPair(t) {
  const computer = await startMachine(t);
  return { computer, phone: await startMachine(t, computer) };
}

async function startCabledPair(t) {
  const { computer, phone } = await startPair(t);
  await cable([computer, "wlan0", "192.168.7.1/24"], [phone, "wlan0", "192.168.7.2/24"]);
  return { computer, phone };
}

async function startGame(t, machine, args = []) {
  const frames = temporaryFolder(t);
  const level = writeJson(temporaryFolder(t), "level.json", FIELD);
  const game = await machine.startHost("korokoro", [
    level,
    "--headless",
    "--window",
    "640x360",
    "--frames",
    frames,
    "--frame-every",
    0.3,
    ...args,
  ]);
  // The newest frame may be half written.
  const frame = () => until("a frame", () => readdirSync(frames).sort().at(-2));
  const scan = async () =>
    (
      await run(t, findOnPath("zbarimg"), ["--quiet", "--raw", "--nodbus", join(frames, await frame())])
    ).stdout.trim();
  game.waitForQr = (text) => until(`the QR code "${text}"`, async () => (await scan()) === text);
  return game;
}

function certifiedAddresses(machine, address) {
  return machine.node(`
    import { connect } from "node:tls";
    const socket = connect(47472, "${address}", { rejectUnauthorized: false }, () => {
      console.log(socket.getPeerCertificate().subjectaltname);
      socket.destroy();
    });`);
}

async function doctor(t, machine, args = [], prefix = []) {
  const [program, ...rest] = [
    ...prefix,
    programPath("korokoro"),
    "--doctor",
    "--headless",
    "--data-dir",
    temporaryFolder(t),
    ...args,
  ];
  const result = await machine.run(program, rest);
  assert.equal(result.status, /^WRONG/m.test(result.stdout) ? 1 : 0, result.stderr);
  return result.stdout;
}

test("the game starts with no network, takes one that appears, and follows a new address", async (t) => {
  const { computer, phone } = await startPair(t);
  await cable([computer, "docker0", "172.17.0.1/16"], [phone, "eth0", "172.17.0.2/16"]);
  await cable([computer, "tun0", "10.8.0.2/24"], [phone, "eth1", "10.8.0.1/24"]);
  const game = await startGame(t, computer);
  assert.equal(game.joinUrl, urlAt("127.0.0.1"));
  await until("a warning", () => /no network/.test(game.stderr));
  await game.waitForQr("");

  await computer.sh("ip route add default dev tun0");
  await cable([computer, "wlan0", "192.168.7.1/24"], [phone, "wlan0", "192.168.7.2/24"]);
  await game.waitForQr(urlAt("192.168.7.1"));
  assert.match(await certifiedAddresses(phone, "192.168.7.1"), /192\.168\.7\.1/);

  await computer.sh("ip address flush wlan0; ip address add 192.168.7.9/24 dev wlan0");
  await waitForOutput(game, /Join: http:\/\/192\.168\.7\.9:47471\/\?code=TEST42\n$/);
  assert.match(await certifiedAddresses(phone, "192.168.7.9"), /192\.168\.7\.9/);
  await game.waitForQr(urlAt("192.168.7.9"));

  await computer.sh("ip link set wlan0 down");
  await game.waitForQr("");
  const frames = temporaryFolder(t);
  computer.start("korokoro-remote", ["127.0.0.1", "--code", "TEST42", "--headless", "--frames", frames]);
  await until("play with no network", () => readdirSync(frames).length > 0);
});

test("a stand follows a new address, on its screen and its operator's page", async (t) => {
  const { computer, phone } = await startCabledPair(t);
  const stand = await startGame(t, computer, ["--stand"]);
  await stand.waitForQr(urlAt("192.168.7.1"));
  await computer.sh("ip address flush wlan0; ip address add 192.168.7.9/24 dev wlan0");
  await stand.waitForQr(urlAt("192.168.7.9"));
  const status = await phone.node(`
    import { get } from "node:https";
    get("https://192.168.7.9:47472/operator", { rejectUnauthorized: false }, ({ statusCode }) => {
      console.log(statusCode);
      process.exit();
    });`);
  assert.equal(status, "200");
});

const joinLines = (game) => game.stdout.match(/^Join: \S+/gm).map((line) => line.slice("Join: ".length));

/** The warnings on the operator's page. */
async function warningsOf(machine, dataFolder, port = 47471) {
  await until("the PIN", () => existsSync(join(dataFolder, "operator-pin.txt")));
  return machine.node(`
    const origin = "http://127.0.0.1:${port}", headers = { origin, "content-type": "application/json" };
    const body = JSON.stringify({ pin: "${readFileSync(join(dataFolder, "operator-pin.txt"), "utf8").trim()}" });
    const answer = await fetch(origin + "/operator/sign-in", { method: "POST", headers, body });
    const [cookie] = answer.headers.get("set-cookie").split(";");
    console.log((await (await fetch(origin + "/operator/state", { headers: { cookie } })).json()).warnings.join("\\n"));`);
}

test("a stand prefers its cable, keeps that address, and tells the operator of others", async (t) => {
  const { computer, phone } = await startCabledPair(t);
  await computer.sh("ip route add default via 192.168.7.2");
  await cable([computer, "eth0", "10.1.0.1/24"], [phone, "eth0", "10.1.0.2/24"]);
  const args = ["--stand", "--data-dir", temporaryFolder(t)];
  const stand = await startGame(t, computer, args);
  await cable([computer, "eth1", "10.2.0.1/24"], [phone, "eth1", "10.2.0.2/24"]);
  await computer.sh("ip route replace default via 10.2.0.2");
  await until("a word of both", async () => /given 10\.1\.0\.1.*10\.2\.0\.1.*192\.168\.7\.1.*--advertise/
    .test(await warningsOf(computer, args[2])));
  assert.deepEqual(joinLines(stand), [urlAt("10.1.0.1")]);

  await stand.stop();
  const tomorrow = await startGame(t, computer, args);
  assert.equal(tomorrow.joinUrl, urlAt("10.1.0.1"));
  await computer.sh("ip link set eth0 down");
  await tomorrow.waitForQr(urlAt("10.2.0.1"));
});

test("--advertise names the address of the QR code and the certificate", async (t) => {
  const { computer, phone } = await startCabledPair(t);
  const game = await startGame(t, computer, ["--advertise", "192.168.9.9"]);
  await game.waitForQr(urlAt("192.168.9.9"));
  assert.match(await certifiedAddresses(phone, "192.168.7.1"), /192\.168\.9\.9/);
  assertOneLine(await computer.run("korokoro", ["--doctor", "--advertise", "kitchen"]), 2, /--advertise takes/);
});

test("with no --port, a connection that has just ended on a usual port stops nothing", async (t) => {
  const computer = await startMachine(t);
  await computer.sh("echo 47471 47471 >/proc/sys/net/ipv4/ip_local_port_range");
  await computer.node(`
    import { connect, createServer } from "node:net";
    const server = createServer((peer) => peer.resume()).listen(5000, "127.0.0.1", () =>
      connect(5000, "127.0.0.1").end().resume().on("close", () => server.close()));`);
  await computer.sh("echo 32768 60999 >/proc/sys/net/ipv4/ip_local_port_range");
  assert.match(await computer.sh("ss -Htn state time-wait"), /:47471 /);

  assertOneLine(await computer.run("korokoro-mock", ["--port", 47470]), 1, /port 47471 is in use/);
  const data = temporaryFolder(t);
  const stand = await startGame(t, computer, ["--stand", "--data-dir", data]);
  assert.equal(stand.joinUrl, "http://127.0.0.1:17471/?code=TEST42");
  assert.match(await warningsOf(computer, data, 17471), /port 17471.*printed sign/);
  assert.match((await computer.startHost("korokoro-mock")).joinUrl, /:17474\//);
});

test("Wi-Fi comes before a cable, and the default route breaks a tie", async (t) => {
  const { computer, phone } = await startPair(t);
  await cable([computer, "lab0", "10.1.0.1/24"], [phone, "eth0", "10.1.0.2/24"]);
  await cable([computer, "eth0", "10.2.0.1/24"], [phone, "eth1", "10.2.0.2/24"]);
  await computer.sh("ip route add default via 10.2.0.2");
  assert.match(await doctor(t, computer), /given 10\.2\.0\.1, on eth0\n +Also 10\.1\.0\.1, on lab0/);
  await cable([computer, "wlan0", "192.168.7.1/24"], [phone, "wlan0", "192.168.7.2/24"]);
  assert.match(await doctor(t, computer), /given 192\.168\.7\.1, on wlan0/);
});

test("the doctor finds no network, a port in use, a bad certificate and an old OpenGL", async (t) => {
  assert.match(await doctor(t, await startMachine(t)), /^WRONG +Address +no network.*\n.*hotspot/m);
  const { computer } = await startCabledPair(t);
  const healthy = await doctor(t, computer);
  assert.match(
    healthy,
    /Wrong subnet[^]*192\.168\.7\.0 to 192\.168\.7\.255[^]*Client isolation[^]*Nothing wrong/,
  );
  assertOneLine(await computer.run("korokoro", ["--doctor", "--bind", "kitchen"]), 2, /--bind takes/);
  assert.match(await doctor(t, computer, ["--bind", "192.168.9.9"]), /^WRONG +Address .*192\.168\.9\.9/m);

  const folder = temporaryFolder(t);
  await computer.startHost("korokoro-mock", ["--data-dir", folder]);
  assert.match(
    await doctor(t, computer, ["--data-dir", folder]),
    /^ok +Ports .*running[^]*^ok +Certificate +in date/m,
  );
  assert.match(await doctor(t, computer, ["--port", 47471]), /^WRONG +Ports +port 47471 is in use/m);
  copyFileSync(join(folder, "certificate.pem"), join(folder, "own-certificate.pem"));
  assert.match(await doctor(t, computer, ["--data-dir", folder]), /^ok +Certificate .*own-certificate/m);
  writeFileSync(join(folder, "own-certificate.pem"), "nonsense");
  assert.match(await doctor(t, computer, ["--data-dir", folder]), /^WRONG +Certificate .*PEM/m);
  assert.match(
    await doctor(t, computer, ["--data-dir", join(folder, "certificate.pem/x")]),
    /^WRONG +Certificate .*cannot be written/m,
  );

  const env = { LIBGL_ALWAYS_SOFTWARE: "1", MESA_GL_VERSION_OVERRIDE: "2.1", SDL_VIDEODRIVER: "offscreen" };
  for (const [driver, sound] of [
    ["dummy", /^ok +Sound/m],
    ["absent", /^note +Sound +no device/m],
  ]) {
    const { stdout } = await computer.run("korokoro", ["--doctor", "--data-dir", folder], {
      env: { ...env, SDL_AUDIODRIVER: driver },
    });
    assert.match(stdout, /^WRONG +OpenGL +OpenGL 3\.3 is not available/m);
    assert.match(stdout, sound);
  }
});

const nft = (rules, policy = "drop") => `nft -f - <<'END'
table inet filter {
  chain input {
    type filter hook input priority 0; policy ${policy};
    ${rules}
  }
}
END`;
const FIREWALLS = [
  ["nftables", nft("ct state established,related accept\niif lo accept\ntcp dport 22 accept")],
  ["nftables", nft("tcp dport { 80, 47471 } counter drop", "accept")],
  ["iptables", "iptables -P INPUT DROP; iptables -A INPUT -i lo -j ACCEPT"],
  ["iptables", "iptables -A INPUT -p tcp -m multiport --dports 1,47471:47472 -j REJECT"],
];

test("the doctor names the firewall that keeps a phone out, and its remedy works", async (t) => {
  const { computer, phone } = await startCabledPair(t);
  await computer.startHost("korokoro-mock");
  const pageOpens = async (waitMs) =>
    (await phone.node(`
    fetch("${urlAt("192.168.7.1")}", { signal: AbortSignal.timeout(${waitMs}) })
      .then(() => console.log("yes"), () => console.log("no")).then(() => process.exit());`)) === "yes";
  await computer.sh("iptables -P FORWARD DROP; iptables -P INPUT ACCEPT");
  assert.match(await doctor(t, computer), /^ok +Firewall/m);
  for (const [name, rules] of FIREWALLS) {
    await computer.sh(`nft flush ruleset\n${rules}`);
    const report = await doctor(t, computer);
    assert.ok(report.includes(`note   Firewall     ${name} is on`), report);
    assert.equal(await pageOpens(200), false, rules);
    await computer.sh([...report.matchAll(/^ +sudo (.*)/gm)].map(([, command]) => command).join("\n"));
    assert.equal(await pageOpens(20000), true, rules);
  }
});

test("the doctor names ufw and firewalld, and admits what it cannot tell", async (t) => {
  const { computer } = await startCabledPair(t);
  await computer.sh(
    "iptables -P INPUT DROP; iptables -N ufw-user-input; iptables -A INPUT -j ufw-user-input",
  );
  assert.match(
    await doctor(t, computer),
    /^note +Firewall +ufw is on.*\n +sudo ufw allow 47470:47472\/tcp/m,
  );
  await computer.sh(`nft flush ruleset\n${nft("reject", "accept").replace("inet filter", "inet firewalld")}`);
  assert.match(await doctor(t, computer), /^note +Firewall +firewalld is on.*\n +sudo firewall-cmd/m);
  // In a user namespace of its own, it has no rights over the network that it is in.
  assert.match(
    await doctor(t, computer, [], [findOnPath("unshare"), "-U"]),
    /^note +Firewall .*only root can read/m,
  );
});
