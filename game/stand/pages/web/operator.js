// The operator's page: signing in, the tabs, and asking how the stand is once a second.

import { byId, make, setText, showList } from "./elements.js";
import { order, orderAfterAsking } from "./orders.js";
import { showQueue } from "./queue.js";
import { get, keepDoing, Refusal } from "./requests.js";
import { showRounds } from "./rounds.js";
import { showRules, showSwitches, showWifi } from "./rules.js";
import { showScores } from "./scores.js";
import { say, sayCount, translatePage } from "./words.js";

/**
 * @typedef {object} State
 * @property {string[]} warnings
 * @property {number} restarts
 * @property {string} join_url
 * @property {"attract" | "call" | "round" | "result"} phase
 * @property {number} current
 * @property {import("./queue.js").Visitor[]} visitors
 * @property {import("./drawings.js").Drawing[]} drawings
 * @property {Record<string, string | number>} settings
 * @property {import("./figures.js").LevelName & Record<string, string | number>} level On the screen.
 * @property {import("./figures.js").LevelName[]} choices
 * @property {import("./verdict.js").Verdict} verdict
 * @property {number} revision Changes with the scores.
 */

const REFRESH_MS = 1000;

/** @param {number} count */
const restartsText = (count) =>
  sayCount("The game has restarted itself once.", "The game has restarted itself {count} times.", count);

/** @param {State} state */
function showStand(state) {
  showWifi(state);
  setText(byId("join-url"), say("Phones join at {address}", { address: state.join_url }));
  const restarts = state.restarts ? `${restartsText(state.restarts)} ${say("Its log says why.")}` : say("No restarts.");
  setText(byId("restarts"), restarts);
}

/** @type {Record<string, (state: State) => void | Promise<void>>} */
const PANELS = {
  queue: showQueue,
  scores: showScores,
  rules: showRules,
  rounds: showRounds,
  stand: showStand,
};

let closed = false;

translatePage();

function openPanel() {
  const wanted = location.hash.slice(1);
  const open = Object.keys(PANELS).includes(wanted) ? wanted : "queue";
  for (const tab of byId("tabs").querySelectorAll("button")) {
    tab.setAttribute("aria-pressed", `${tab.value === open}`);
    byId(`${tab.value}-panel`).hidden = tab.value !== open;
  }
  return PANELS[open];
}

/** @param {"desk" | "sign-in" | "closed"} shown */
function showScreen(shown) {
  for (const id of ["desk", "sign-in", "closed"]) byId(id).hidden = id !== shown;
  byId("lost").hidden = true;
}

const refresh = keepDoing(async () => {
  try {
    /** @type {State} */
    const state = await get("/operator/state");
    if (closed) return;
    showList(byId("warnings"), state.warnings, (text) => make("li", { className: "alarm" }, text));
    showSwitches(state);
    await openPanel()(state);
    if (!closed) showScreen("desk");
  } catch (error) {
    if (error instanceof Refusal && error.status === 401) showScreen("sign-in");
    else byId("lost").hidden = closed;
  }
}, REFRESH_MS);

document.addEventListener("ordered", refresh);
document.addEventListener("looked", refresh);
addEventListener("hashchange", refresh);
for (const tab of byId("tabs").querySelectorAll("button")) {
  tab.addEventListener("click", () => {
    history.replaceState(null, "", `#${tab.value}`);
    openPanel();
    refresh();
  });
}

byId("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  const pin = byId("pin", HTMLInputElement);
  order("sign-in", { pin: pin.value.normalize("NFKC").replace(/[\s-]/g, "") });
  pin.value = "";
});

// Loading the page again leaves nothing of the desk in it.
byId("sign-out").addEventListener("click", async () => (await order("sign-out", {})) && location.reload());

byId("close").addEventListener("click", () => {
  const detail = say("The game quits, and any round ends. Only someone at the machine can start it again.");
  const whenDone = () => {
    closed = true;
    showScreen("closed");
  };
  orderAfterAsking({ title: say("Close the stand?"), detail, verb: say("Close it"), whenDone }, "close");
});
