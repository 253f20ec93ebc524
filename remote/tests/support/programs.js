// Runs the project's programs for a test. Whatever is started or made here is stopped or removed
// when the test `t` ends. KOROKORO_BIN names the folder that holds the programs.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { accessSync, constants, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";

import { until } from "./waiting.js";

export const LOOPBACK = "127.0.0.1";

export const BIN = process.env.KOROKORO_BIN ?? fileURLToPath(new URL("../../../build/bin", import.meta.url));
const KILL_AFTER_MS = 10000;
const cleanUps = new WeakMap();

/** Like t.after, but last in, first out: a program stops before its folder goes. */
export function atEnd(t, cleanUp) {
  if (!cleanUps.has(t)) {
    cleanUps.set(t, []);
    t.after(async () => {
      const due = cleanUps.get(t).reverse();
      cleanUps.delete(t); // the soak ends a scope and then uses it again
      for (const each of due) await each();
    });
  }
  cleanUps.get(t).push(cleanUp);
}

export function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "korokoro-test-"));
  atEnd(t, () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The full path of the first of these programs that is on PATH. */
export function findOnPath(...names) {
  for (const name of names) {
    for (const folder of process.env.PATH.split(delimiter)) {
      try {
        accessSync(join(folder, name), constants.X_OK);
        return join(folder, name);
      } catch {
        // Not in this folder.
      }
    }
  }
  throw new Error(`${names[0]} is not on PATH: install it`);
}

async function canBind(socket, bind) {
  try {
    bind(socket);
    await once(socket, "listening");
    return true;
  } catch {
    return false;
  } finally {
    await new Promise((resolve) => socket.close(resolve));
  }
}

/** A port N with N to N+2 free on loopback, below the range that outgoing connections use. */
export async function freePort() {
  for (;;) {
    const port = randomInt(20000, 30000);
    const free = await Promise.all([
      canBind(createSocket("udp4"), (socket) => socket.bind(port, LOOPBACK)),
      ...[0, 1, 2].map((step) => canBind(createServer(), (server) => server.listen(port + step, LOOPBACK))),
    ]);
    if (free.every(Boolean)) return port;
  }
}

/**
 * Starts one of the project's programs, or any other by its full path. An `env` value of undefined
 * removes that variable. `stdout` and `stderr` grow as it runs; `exited` and `stop()` give
 * {status, signal, stdout, stderr}.
 */
export function start(t, name, args = [], { env = {}, cwd, stdin = "ignore" } = {}) {
  const child = spawn(isAbsolute(name) ? name : join(BIN, name), args.map(String), {
    cwd,
    env: { ...process.env, ...env },
    stdio: [stdin, "pipe", "pipe"],
  });
  const program = { child, stdout: "", stderr: "", running: true };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => (program[stream] += text));
  }
  child.on("error", (error) => (program.stderr += error.message));
  program.exited = new Promise((resolve) => {
    child.on("close", (status, signal) => {
      program.running = false;
      resolve({ status, signal, stdout: program.stdout, stderr: program.stderr });
    });
  });
  program.stop = (signal = "SIGTERM") => {
    child.kill(signal);
    const timer = setTimeout(() => child.kill("SIGKILL"), KILL_AFTER_MS);
    return program.exited.finally(() => clearTimeout(timer));
  };
  atEnd(t, program.stop);
  return program;
}

/** Runs a program to its end. */
export function run(t, name, args, options) {
  return start(t, name, args, options).exited;
}

/** Runs a tool from PATH, which must succeed, and returns its standard output. */
export async function runTool(t, name, args, options) {
  const { status, stdout, stderr } = await run(t, isAbsolute(name) ? name : findOnPath(name), args, options);
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

/** The shared libraries that a program or library names itself. */
export async function neededLibraries(t, path) {
  const dynamic = await runTool(t, "readelf", ["--dynamic", path]);
  return [...dynamic.matchAll(/\(NEEDED\).*\[(.+)\]/g)].map(([, name]) => name);
}

/** Waits until the running program's standard output matches, and returns the match. */
export function waitForOutput(program, pattern) {
  return until(`output like ${pattern}`, () => {
    const match = program.stdout.match(pattern);
    if (!match && !program.running) throw new Error(`the program ended: ${program.stderr}`);
    return match;
  });
}

/**
 * Starts the game or the mock on loopback with its own data folder, and waits for its Join: line.
 * Returns what `start` does, with {port, code, address, joinUrl, dataFolder}.
 */
export async function startHost(t, name, args = [], { port, code = "TEST42", dataFolder, ...options } = {}) {
  port ??= await freePort();
  dataFolder ??= temporaryFolder(t);
  const link = ["--bind", LOOPBACK, "--port", port, "--code", code, "--data-dir", dataFolder];
  const program = start(t, name, [...args, ...link], options);
  const [, joinUrl] = await waitForOutput(program, /^Join: (\S+)\n/m);
  return Object.assign(program, { port, code, address: `${LOOPBACK}:${port}`, joinUrl, dataFolder });
}

/** Starts Xvfb, and returns the environment that puts a program on it. */
export async function startDisplay(t, size = "1280x720") {
  const args = ["-displayfd", 1, "-nolisten", "tcp", "-noreset", "-screen", 0, `${size}x24`];
  const [, number] = await waitForOutput(start(t, findOnPath("Xvfb"), args), /^(\d+)\n/);
  return { DISPLAY: `:${number}`, WAYLAND_DISPLAY: undefined, SDL_VIDEODRIVER: undefined };
}

/** It lists its desktops before it is ready, and can miss a window that opens in between. */
export async function startWindowManager(t, env, options = []) {
  await waitForOutput(start(t, findOnPath("openbox"), [...options, "--startup", "echo ready"], { env }), /ready/);
}

/** Checks that a program was refused with this status and one line that matches. */
export function assertOneLine(result, status, pattern) {
  assert.equal(result.status, status, result.stderr);
  assert.match(result.stderr, /^[^\n]+\n$/);
  assert.match(result.stderr, pattern);
}
