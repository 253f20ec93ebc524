// The level from above, with -Z at the top. One unit of the drawing is a millimetre.

import { byId, shape } from "./elements.js";

/**
 * @typedef {number[]} Piece 1 if round; x, z, bottom, top; then x and z of its box's three half-edges.
 * @typedef {object} Plan
 * @property {string} level
 * @property {number} start_diameter In metres, as is the goal's.
 * @property {number} goal_diameter
 * @property {number[]} start
 * @property {Piece[]} scenery
 * @property {Piece[]} landmarks
 * @property {number[][]} props
 * @typedef {{left: number, top: number, width: number, height: number}} Box
 */

/** @import { Round, Stall } from "./rounds.js" */

const MARGIN_SHARE = 0.12;
const CEILING_SHARE = 0.25; // of the plan: anything overhead that hides more is left out

/** A box's shadow: its edges, laid end to end in order of angle. @param {Piece} piece */
function cornersOf([, x, z, , , ...halves]) {
  const edges = [0, 2, 4]
    .map((at) => [halves[at], halves[at + 1]])
    .map(([dx, dz]) => (dz < 0 || (dz === 0 && dx < 0) ? [-dx, -dz] : [dx, dz]))
    .sort((a, b) => Math.atan2(Math.abs(a[1]), a[0]) - Math.atan2(Math.abs(b[1]), b[0]));
  let corner = edges.reduce(([cx, cz], [dx, dz]) => [cx - dx, cz - dz], [x, z]);
  return [2, -2].flatMap((times) =>
    edges.map(([dx, dz]) => (corner = [corner[0] + times * dx, corner[1] + times * dz])),
  );
}

/** @param {number[][]} points @returns {Box} */
function boxAround(points, margin = 0) {
  const [xs, zs] = [points.map(([x]) => x), points.map(([, z]) => z)];
  const [left, top] = [Math.min(...xs) - margin, Math.min(...zs) - margin];
  return { left, top, width: Math.max(...xs) + margin - left, height: Math.max(...zs) + margin - top };
}

/** Where things are, but not all of a vast floor. @param {Plan} plan @param {number[][]} marks */
function frame(plan, marks) {
  const points = [plan.start, ...plan.props, ...marks];
  const used = boxAround(points);
  const margin = Math.max(MARGIN_SHARE * Math.max(used.width, used.height), 8000 * plan.start_diameter);
  const most = boxAround(points, margin);
  const clamp = (/** @type {number[]} */ [x, z]) => [
    Math.min(Math.max(x, most.left), most.left + most.width),
    Math.min(Math.max(z, most.top), most.top + most.height),
  ];
  return boxAround([...points, ...plan.scenery.flatMap(cornersOf).map(clamp)], 500 * plan.start_diameter);
}

/** @param {Piece} piece @param {string} className */
function pieceShape(piece, className) {
  const [isRound, cx, cy, , , ...halves] = piece;
  if (!isRound) return shape("polygon", { class: className, points: cornersOf(piece).join(" ") });
  return shape("circle", { class: className, cx, cy, r: Math.hypot(halves[0], halves[2], halves[4]) });
}

/** @param {Plan} plan @param {Box} view */
function sceneryShapes(plan, view) {
  const ballMm = plan.start_diameter * 1000;
  return [...plan.scenery]
    .sort((a, b) => a[4] - b[4])
    .flatMap((piece) => {
      const [, , , bottom, top] = piece;
      if (bottom <= ballMm) return [pieceShape(piece, top < ballMm / 4 ? "floor" : "solid")];
      const { width, height } = boxAround(cornersOf(piece));
      return width * height < CEILING_SHARE * view.width * view.height ? [pieceShape(piece, "overhead")] : [];
    });
}

/**
 * @param {Plan} plan
 * @param {Round[]} rounds
 * @param {Stall[]} stalls
 * @param {(stall: Stall) => string} colorOf
 */
export function drawPlan(plan, rounds, stalls, colorOf) {
  const stops = rounds.filter(([, , , ending]) => ending !== "won" && ending !== "goal met").map(([x, z]) => [x, z]);
  const view = frame(plan, [...stops, ...stalls]);
  const unit = Math.max(view.width, view.height) / 100;
  const arm = 0.8 * unit;
  const crosses = stops.map(
    ([x, z]) => `M${x - arm} ${z - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`,
  );
  const [cx, cy] = plan.start;
  const svg = byId("plan", SVGSVGElement);
  svg.setAttribute("viewBox", `${view.left} ${view.top} ${view.width} ${view.height}`);
  svg.replaceChildren(
    ...sceneryShapes(plan, view),
    ...plan.landmarks.map((piece) => pieceShape(piece, "landmark")),
    ...plan.props.map(([x, z]) => shape("circle", { class: "prop", cx: x, cy: z, r: 0.25 * unit })),
    ...stalls.map((stall) =>
      shape("circle", { class: "stall", cx: stall[0], cy: stall[1], r: 1.7 * unit, fill: colorOf(stall) }),
    ),
    shape("path", { class: "stop", d: crosses.join(""), "stroke-width": 0.35 * unit }),
    shape("circle", { class: "start", cx, cy, r: 1.6 * unit, "stroke-width": 0.4 * unit }),
  );
}
