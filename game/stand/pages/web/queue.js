// The operator's view of who is playing, waiting and watching.

import { showDrawings } from "./drawings.js";
import { byId, make, nameElement, setText, showList } from "./elements.js";
import { order, orderAfterAsking } from "./orders.js";
import { say } from "./words.js";

/**
 * @typedef {object} Link
 * @property {string} address
 * @property {boolean} in_browser
 * @property {number | null} round_trip_ms
 * @property {number} unheard_seconds
 * @typedef {object} Visitor
 * @property {number} id
 * @property {string} name
 * @property {"visiting" | "waiting" | "called" | "playing" | "finished"} stage
 * @property {number} place
 * @property {number} wait_seconds
 * @property {boolean} at_desk
 * @property {boolean} house
 * @property {boolean} setting_up
 * @property {boolean} passed_over
 * @property {Link} [link]
 */

const SLOW_MS = 150;
const SILENT_S = 5;
const PHASES = { attract: say("Nobody is playing"), call: say("Calling"), round: say("Playing"), result: say("Result") };

/** Only what a row is built from: the rest changes every second. @param {Visitor} visitor */
function outline({ id, name, stage, place, at_desk, house }) {
  const hasTurn = ["waiting", "called", "playing"].includes(stage);
  return { id, name, place: stage === "waiting" ? place : 0, hasTurn, isPhone: !at_desk, house };
}

/** @param {ReturnType<typeof outline>} visitor */
function visitorRow({ id, name, place, hasTurn, isPhone, house }) {
  const rename = () => orderAfterAsking({ title: say("Rename"), verb: say("Rename"), name }, "rename", { id });
  const remove = () => {
    const detail = say("“{name}” loses their place or their turn. They can join again.", { name });
    orderAfterAsking({ title: say("Remove from the queue?"), detail, verb: say("Remove") }, "remove", { id });
  };
  const markAsHouse = () => {
    const detail = say("“{name}” becomes the stand’s own phone, and gives up any place in the queue.", { name });
    if (house || !hasTurn) order("house", { id, house: !house });
    else orderAfterAsking({ title: say("Make it the house phone?"), detail, verb: say("Make it") }, "house", { id, house: true });
  };
  const houseButton = make("button", { onclick: markAsHouse }, say("House phone"));
  houseButton.setAttribute("aria-pressed", `${house}`);
  const notes = [make("span", { className: "note" }), make("span", { className: "note" })];
  return make(
    "li",
    {},
    place > 0 && make("span", { className: "place" }, `${place}`),
    make("div", { className: "who" }, nameElement(name), ...notes),
    make(
      "div",
      { className: "actions" },
      isPhone && houseButton,
      make("button", { onclick: rename }, say("Rename")),
      hasTurn && make("button", { className: "danger", onclick: remove }, say("Remove")),
    ),
  );
}

/** @param {Visitor} visitor */
function standingText({ stage, wait_seconds, setting_up, passed_over, at_desk, link }) {
  return [
    at_desk && say("Keyboard or gamepad"),
    link && say(link.in_browser ? "Browser at {address}" : "Native remote at {address}", { address: link.address }),
    stage === "waiting" && say("about {minutes} min", { minutes: Math.max(Math.round(wait_seconds / 60), 1) }),
    setting_up && say("setting up"),
    passed_over && say("passed over once"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Visitor} visitor */
function latency({ link, at_desk }) {
  if (!link) return { text: at_desk ? "" : say("Not connected"), slow: true };
  const { unheard_seconds: silentS, round_trip_ms: tripMs } = link;
  if (silentS > SILENT_S) {
    const time = silentS < 120 ? `${Math.round(silentS)} s` : `${Math.round(silentS / 60)} min`;
    return { text: say("Silent for {time}", { time }), slow: true };
  }
  if (tripMs === null) return { text: say("Latency not measured yet"), slow: false };
  return { text: say("Latency {ms} ms", { ms: Math.round(tripMs) }), slow: tripMs > SLOW_MS };
}

/** @param {string} id @param {Visitor[]} visitors */
function showVisitors(id, visitors) {
  const list = byId(id);
  showList(list, visitors.map(outline), visitorRow);
  visitors.forEach((visitor, index) => {
    const [standing, link] = list.children[index].querySelectorAll(".note");
    const { text, slow } = latency(visitor);
    setText(standing, standingText(visitor));
    setText(link, text);
    link.classList.toggle("slow", slow);
  });
}

/** @param {import("./operator.js").State} state */
export function showQueue(state) {
  const { phase, current, visitors } = state;
  /** @param {Visitor} visitor */
  const hasBall = ({ id, stage }) => id === current || stage === "called" || stage === "playing";
  showDrawings(state);
  const waiting = visitors.filter(({ stage }) => stage === "waiting").sort((a, b) => a.place - b.place);
  const rest = visitors.filter(({ stage }) => stage !== "waiting");
  const others = rest.filter((visitor) => !hasBall(visitor) && !visitor.at_desk);
  setText(byId("phase"), PHASES[phase]);
  setText(byId("waiting-count"), say("Waiting: {count}", { count: waiting.length }));
  setText(byId("others-count"), say("Other phones: {count}", { count: others.length }));
  showVisitors("current", rest.filter(hasBall));
  showVisitors("waiting", waiting);
  showVisitors("others", others.sort((a, b) => Number(b.house) - Number(a.house) || b.id - a.id));
  byId("skip").hidden = phase === "attract";
  byId("skip").onclick = () => {
    const names = visitors.filter(hasBall).map(({ name }) => `“${name}”`).join(", ");
    const details = { attract: "", call: say("{names} misses this call.", { names }), round: say("The round of {names} ends now.", { names }), result: say("The result leaves the screen.") };
    orderAfterAsking({ title: say("Skip?"), detail: details[phase], verb: say("Skip") }, "skip", { id: current, phase });
  };
}
