// The drawings that are in the round or on their way to it.
import { byId, make, nameElement, shape, showList } from "./elements.js";
import { order, orderAfterAsking } from "./orders.js";
import { say } from "./words.js";

/**
 * @typedef {object} Drawing
 * @property {number} id
 * @property {string} name
 * @property {keyof typeof STATES} state
 * @property {string} color
 * @property {[number, number][]} outline 0 to 1000, right and up.
 */

const STATES = {
  held: say("Waiting for you"),
  queued: say("Next to drop"),
  dropped: say("On the screen"),
  "rolled up": say("On a ball"),
};

/** @param {Drawing} drawing */
function drawingRow({ id, name, state, color, outline }) {
  const points = outline.map(([x, y]) => `${x},${1000 - y}`).join(" ");
  const picture = shape("polygon", { points, fill: color, stroke: "currentColor", "stroke-width": 30 });
  const approve = () => order("approve-drawing", { id });
  const remove = () => orderAfterAsking({ title: say("Remove this drawing?"), detail: say("By “{name}”.", { name }), verb: say("Remove") }, "remove-drawing", { id });
  return make(
    "li",
    {},
    shape("svg", { viewBox: "-40 -40 1080 1080", width: 64, height: 64 }, picture),
    make("div", { className: "who" }, nameElement(name), make("span", { className: "note" }, STATES[state])),
    make(
      "div",
      { className: "actions" },
      state === "held" && make("button", { className: "go", onclick: approve }, say("Approve")),
      make("button", { className: "danger", onclick: remove }, say("Remove")),
    ),
  );
}

/** @param {import("./operator.js").State} state */
export function showDrawings({ drawings }) {
  showList(byId("drawing-list"), drawings.sort((a, b) => a.id - b.id), drawingRow);
}
