// A loopback relay in front of the game's HTTP port, which goes wrong on demand as Wi-Fi does. Like
// TCP, it loses nothing on a connection that lives: what a silence holds up arrives afterwards.

import { once } from "node:events";
import { connect, createServer } from "node:net";

import { atEnd, LOOPBACK } from "./programs.js";

const PUMP_MS = 10;
const PNG_DATA = Buffer.from("IDAT");

class Wifi {
  #connections = new Set();
  #onCut = null;
  /** Nothing passes either way, not even a connection's end. */
  silent = false;
  /** Toward the phone, shared by all its connections. */
  bytesPerS = Infinity;
  /** Given a connection's latest request line as the phone speaks, says whether it hangs for good. */
  hangs = () => false;
  hungCount = 0;

  /** Ends the next connection that carries a frame, in the middle of that frame. */
  cutMidFrame() {
    return new Promise((resolve) => (this.#onCut = resolve));
  }

  accept(phone, gamePort) {
    const game = connect(gamePort, LOOPBACK);
    const [up, down] = [[phone, game], [game, phone]].map(([from, to]) => ({ from, to, held: Buffer.alloc(0) }));
    const connection = { up, down, request: "", hung: false };
    this.#connections.add(connection);
    for (const way of [up, down]) {
      way.from.setNoDelay().on("error", () => {}); // the close that follows says enough
      way.from.on("close", () => (way.ended = true));
      way.from.on("data", (bytes) => {
        way.held = Buffer.concat([way.held, bytes]);
        if (way === up) connection.request = /^GET \S+/.exec(bytes.toString("latin1"))?.[0] ?? connection.request;
        this.#pump(connection, this.bytesPerS === Infinity ? Infinity : 0);
      });
    }
  }

  pumpAll() {
    let allowance = (this.bytesPerS * PUMP_MS) / 1000;
    for (const connection of this.#connections) allowance -= this.#pump(connection, allowance);
  }

  close() {
    for (const { up } of this.#connections) for (const socket of [up.from, up.to]) socket.destroy();
  }

  /** Returns how many bytes went to the phone. */
  #pump(connection, allowance) {
    const { up, down } = connection;
    if (!connection.hung && up.held.length && this.hangs(connection.request)) {
      connection.hung = true;
      this.hungCount++;
    }
    if (this.silent || connection.hung) return 0;
    if (this.#onCut && down.held.includes(PNG_DATA)) {
      down.to.end(down.held.subarray(0, down.held.indexOf(PNG_DATA) + 20));
      down.from.destroy();
      this.#connections.delete(connection);
      connection.hung = true;
      this.#onCut();
      this.#onCut = null;
      return 0;
    }
    const downSize = Math.min(Math.floor(allowance), down.held.length);
    for (const [way, size] of [[up, up.held.length], [down, downSize]]) {
      if (size && way.to.writable) way.to.write(way.held.subarray(0, size));
      way.held = way.held.subarray(size);
      if (way.ended && !way.held.length) way.to.end();
    }
    if (up.ended && down.ended) this.#connections.delete(connection);
    return downSize;
  }
}

/** `host` is a started game or mock. The relay's `joinUrl` reaches it through the relay. */
export async function startWifi(t, host) {
  const wifi = new Wifi();
  const url = new URL(host.joinUrl);
  const gamePort = Number(url.port);
  const server = createServer((phone) => wifi.accept(phone, gamePort)).listen(0, LOOPBACK);
  await once(server, "listening");
  const timer = setInterval(() => wifi.pumpAll(), PUMP_MS);
  atEnd(t, () => {
    clearInterval(timer);
    server.close();
    wifi.close();
  });
  url.port = server.address().port;
  return Object.assign(wifi, { joinUrl: url.href });
}
