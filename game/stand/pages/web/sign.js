// The sign to print: the QR codes, what to type instead, and how to play.

import { byId, shape } from "./elements.js";
import { get, Refusal } from "./requests.js";
import { fillWords, say } from "./words.js";

const QUIET_MODULES = 4;

/** @param {string} id @param {string[]} rows Of "0" and "1". */
function drawCode(id, rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`),
  );
  const side = rows.length + 2 * QUIET_MODULES;
  const svg = byId(id, SVGSVGElement);
  svg.setAttribute("viewBox", `${-QUIET_MODULES} ${-QUIET_MODULES} ${side} ${side}`);
  svg.replaceChildren(shape("path", { d: runs.join(""), "shape-rendering": "crispEdges" }));
}

async function showSign() {
  const codes = await get("/operator/codes");
  drawCode("join-code", codes.join_rows);
  if (codes.wifi_rows) drawCode("wifi-code", codes.wifi_rows);
  byId("address").textContent = new URL(codes.join_url).host;
  byId("code").textContent = codes.code;
  byId("wifi-name").textContent = codes.wifi_name;
  byId("wifi-password").textContent = codes.wifi_password;
  byId("password-label").hidden = !codes.wifi_password;
  Object.assign(byId("sheet"), { className: codes.wifi_rows ? "" : "one-step", hidden: false });
}

fillWords();
byId("print").addEventListener("click", () => print());
showSign().catch((error) => {
  if (error instanceof Refusal && error.status === 401) location.replace("/operator#stand");
  else Object.assign(byId("problem"), { textContent: say("The game did not answer. Try again."), hidden: false });
});
