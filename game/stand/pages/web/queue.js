// The operator's view of who is playing, waiting and watching.

import { showDrawings } from "./drawings.js";
import { byId, make, nameElement, setText, showList } from "./elements.js";
import { order, orderAfterAsking } from "./orders.js";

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
const PHASES = { attract: "Nobody is playing", call: "Calling", round: "Playing", result: "Result" };

/** Only what a row is built from: the rest changes every second. @param {Visitor} visitor */
function outline({ id, name, stage, place, at_desk, house }) {
  const hasTurn = ["waiting", "called", "playing"].includes(stage);
  return { id, name, place: stage === "waiting" ? place : 0, hasTurn, isPhone: !at_desk, house };
}

/** @param {ReturnType<typeof outline>} visitor */
function visitorRow({ id, name, place, hasTurn, isPhone, house }) {
  const rename = () => orderAfterAsking({ title: "Rename", verb: "Rename", name }, "rename", { id });
  const remove = () => {
    const detail = `“${name}” loses their place or their turn. They can join again.`;
    orderAfterAsking({ title: "Remove from the queue?", detail, verb: "Remove" }, "remove", { id });
  };
  const markAsHouse = () => {
    const detail = `“${name}” becomes the stand’s own phone, and gives up any place in the queue.`;
    if (house || !hasTurn) order("house", { id, house: !house });
    else orderAfterAsking({ title: "Make it the house phone?", detail, verb: "Make it" }, "house", { id, house: true });
  };
  const houseButton = make("button", { onclick: markAsHouse }, "House phone");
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
      make("button", { onclick: rename }, "Rename"),
      hasTurn && make("button", { className: "danger", onclick: remove }, "Remove"),
    ),
  );
}

/** @param {Visitor} visitor */
function standingText({ stage, wait_seconds, setting_up, passed_over, at_desk, link }) {
  return [
    at_desk && "Keyboard or gamepad",
    link && `${link.in_browser ? "Browser" : "Native remote"} at ${link.address}`,
    stage === "waiting" && `about ${Math.max(Math.round(wait_seconds / 60), 1)} min`,
    setting_up && "setting up",
    passed_over && "passed over once",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Visitor} visitor */
function latency({ link, at_desk }) {
  if (!link) return { text: at_desk ? "" : "Not connected", slow: true };
  const { unheard_seconds: silentS, round_trip_ms: tripMs } = link;
  if (silentS > SILENT_S) {
    const time = silentS < 120 ? `${Math.round(silentS)} s` : `${Math.round(silentS / 60)} min`;
    return { text: `Silent for ${time}`, slow: true };
  }
  if (tripMs === null) return { text: "Latency not measured yet", slow: false };
  return { text: `Latency ${Math.round(tripMs)} ms`, slow: tripMs > SLOW_MS };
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
  setText(byId("waiting-count"), `Waiting: ${waiting.length}`);
  setText(byId("others-count"), `Other phones: ${others.length}`);
  showVisitors("current", rest.filter(hasBall));
  showVisitors("waiting", waiting);
  showVisitors("others", others.sort((a, b) => Number(b.house) - Number(a.house) || b.id - a.id));
  byId("skip").hidden = phase === "attract";
  byId("skip").onclick = () => {
    const names = visitors.filter(hasBall).map(({ name }) => `“${name}”`).join(", ");
    const details = { attract: "", call: `${names} misses this call.`, round: `The round of ${names} ends now.`, result: "The result leaves the screen." };
    orderAfterAsking({ title: "Skip?", detail: details[phase], verb: "Skip" }, "skip", { id: current, phase });
  };
}
