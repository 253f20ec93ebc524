// Another player's phone, with no browser: it joins over plain requests and holds its stick.

import { read, toHex, write } from "../../web/wire.js";
import { atEnd } from "./programs.js";

const REPEAT_MS = 100;

/** `stick` is [right, forward]. It keeps its seat until `leave()` or the end of the test. */
export async function startBystander(t, host, stick = [0, 0]) {
  const send = async (bytes) => read(await (await fetch(new URL(`/link/send/${toHex(bytes)}`, host.joinUrl))).arrayBuffer());
  const [{ token }, { input }] = await send(write.hello("", host.code));
  const timer = setInterval(() => {
    input.sequence++;
    send([...write.attach(token), ...write.input({ ...input, stick })]).catch(() => {}); // the game may have gone
  }, REPEAT_MS);
  const leave = () => clearInterval(timer);
  atEnd(t, leave);
  return { leave };
}
