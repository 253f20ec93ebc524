// The drawings that are in the round or on their way to it.
import { byId, make, nameElement, shape, showList } from "./elements.js";
import { order, orderAfterAsking } from "./orders.js";

/**
 * @typedef {object} Drawing
 * @property {number} id
 * @property {string} name
 * @property {keyof typeof STATES} state
 * @property {string} color
 * @property {[number, number][]} outline 0 to 1000, right and up.
 */

const STATES = {
  held: "Waiting for you",
  queued: "Next to drop",
  dropped: "On the screen",
  "rolled up": "On a ball",
};

/** @param {Drawing} drawing */
function drawingRow({ id, name, state, color, outline }) {
  const points = outline.map(([x, y]) => `${x},${1000 - y}`).join(" ");
  const picture = shape("polygon", { points, fill: color, stroke: "currentColor", "stroke-width": 30 });
  const approve = () => order("approve-drawing", { id });
  const remove = () => orderAfterAsking({ title: "Remove this drawing?", detail: `By “${name}”.`, verb: "Remove" }, "remove-drawing", { id });
  return make(
    "li",
    {},
    shape("svg", { viewBox: "-40 -40 1080 1080", width: 64, height: 64 }, picture),
    make("div", { className: "who" }, nameElement(name), make("span", { className: "note" }, STATES[state])),
    make(
      "div",
      { className: "actions" },
      state === "held" && make("button", { className: "go", onclick: approve }, "Approve"),
      make("button", { className: "danger", onclick: remove }, "Remove"),
    ),
  );
}

/** @param {import("./operator.js").State} state */
export function showDrawings({ drawings }) {
  showList(byId("drawing-list"), drawings.sort((a, b) => a.id - b.id), drawingRow);
}
