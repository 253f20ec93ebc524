// Shows the coach's part of the status: the hint, what was just bumped, and the first lesson.

import { byId, setText } from "./dom.js";
import { sizeText, STRINGS } from "./strings.js";

/** @param {import("./wire.js").Status} status */
export function showCoaching({ coaching, diameterM }) {
  setText("hint", coaching.hint);
  setText("hints-switch", coaching.hintsOff ? STRINGS.turnHintsOn : STRINGS.turnHintsOff);
  byId("restart").hidden = !coaching.offersRestart;
  byId("roll-lesson").hidden = !coaching.teachesRoll;
  byId("look-lesson").hidden = !coaching.teachesLook;

  const nearMiss = byId("near-miss");
  nearMiss.hidden = !(coaching.nearMissM > 0);
  if (nearMiss.hidden) return;
  const { number, unit } = sizeText(coaching.nearMissM);
  setText("near-miss-name", coaching.nearMissName);
  setText("near-miss-size", STRINGS.sticksAt.replace("{size}", `${number}\u00a0${unit}`));
  nearMiss.style.setProperty("--share", `${Math.round((100 * diameterM) / coaching.nearMissM)}%`);
}
