// Machines for a test: each is a network namespace of its own, joined to others by virtual cables.
// Nothing sent in one can reach a real network. It needs no root where user namespaces are allowed.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { findOnPath, run, start, temporaryFolder, waitForOutput } from "./programs.js";

const BIN = process.env.KOROKORO_BIN ?? fileURLToPath(new URL("../../../build/bin", import.meta.url));
const SKIPPED = 77; // CTest's SKIP_RETURN_CODE for these tests
const HOLD = ["sh", "-c", "ip link set lo up && echo ready && exec sleep 600"];

// Where Debian keeps ip and nft, which is not on an ordinary user's PATH.
process.env.PATH += ":/usr/sbin:/sbin";

export const programPath = (name) => resolve(BIN, name);

/** Ends the whole test file as a skip where this system does not allow namespaces. */
export function requireNamespaces() {
  const probe = spawnSync("unshare", ["-rn", "ip", "link", "add", "name", "one", "type", "veth", "peer", "name", "two"]);
  if (probe.status === 0) return;
  console.log(`Skipped: no network namespaces here (${probe.error?.message ?? String(probe.stderr).trim()})`);
  process.exit(SKIPPED);
}

/** A machine with only loopback. Those that are to be cabled together are made `beside` the first. */
export async function startMachine(t, beside) {
  const holder = beside
    ? beside.start(findOnPath("unshare"), ["-n", ...HOLD])
    : start(t, findOnPath("unshare"), ["-rn", ...HOLD]);
  await waitForOutput(holder, /ready/);
  const enter = (name, args) => [
    "-t", holder.child.pid, "-U", "-n", "--preserve-credentials", programPath(name), ...args,
  ];
  const machine = {
    pid: holder.child.pid,
    start: (name, args = [], options = {}) => start(t, findOnPath("nsenter"), enter(name, args), options),
    run: (name, args = [], options = {}) => run(t, findOnPath("nsenter"), enter(name, args), options),
    /** Runs shell commands, which must succeed, and returns their output. */
    async sh(commands) {
      const result = await machine.run(findOnPath("sh"), ["-ec", commands]);
      assert.equal(result.status, 0, result.stderr);
      return result.stdout;
    },
    /** Runs the text as a Node module there, and returns its output. */
    async node(source) {
      const result = await machine.run(process.execPath, ["--input-type=module", "-e", source]);
      assert.equal(result.status, 0, result.stderr);
      return result.stdout.trim();
    },
    /** Starts the game or the mock, with no --bind unless `args` has one. */
    async startHost(name, args = []) {
      const host = machine.start(name, ["--code", "TEST42", "--data-dir", temporaryFolder(t), ...args]);
      [, host.joinUrl] = await waitForOutput(host, /^Join: (\S+)\n/m);
      return host;
    },
  };
  return machine;
}

/** Joins two machines. Each end is [machine, interface name, address/bits]. There is no default route. */
export async function cable([near, nearName, nearAddress], [far, farName, farAddress]) {
  await near.sh(`ip link add name ${nearName} type veth peer name ${farName} netns ${far.pid}`);
  await near.sh(`ip address add ${nearAddress} dev ${nearName}; ip link set ${nearName} up`);
  await far.sh(`ip address add ${farAddress} dev ${farName}; ip link set ${farName} up`);
  for (const [machine, name] of [[near, nearName], [far, farName]]) {
    await machine.sh(`until ip link show ${name} | grep -q 'state UP'; do sleep 0.05; done`);
  }
}
