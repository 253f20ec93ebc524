// Scores and their numbers, as the pages write them.

/**
 * @typedef {object} Score
 * @property {number} id
 * @property {string} name
 * @property {number} played_at
 * @property {string} ending
 * @property {number} diameter
 * @property {number} seconds
 * @property {number} picked
 * @property {boolean} has_photo
 * @property {boolean} has_replay
 * @property {string} likeness
 * @property {string} likeness_ja
 * @typedef {{key: string, name: string}} LevelName
 * @typedef {{levels: LevelName[], total: number, scores: Score[]}} ScorePage The first level is on screen.
 */

/** @param {number} metres */
export function lengthText(metres) {
  return metres < 0.9995 ? `${(metres * 100).toFixed(1)} cm` : `${metres.toFixed(metres < 10 ? 2 : 1)} m`;
}

/** 2:05, or 2:05.3 with a decimal. @param {number} seconds */
export function clockText(seconds, decimals = 0) {
  const rounded = Number(seconds.toFixed(decimals));
  const rest = rounded % 60;
  return `${Math.floor(rounded / 60)}:${rest < 10 ? "0" : ""}${rest.toFixed(decimals)}`;
}

/** @param {Score} score @param {string} [language] */
export function playedText(score, language) {
  const options = /** @type {const} */ ({ weekday: "short", hour: "numeric", minute: "2-digit" });
  return new Date(score.played_at * 1000).toLocaleString(language, options);
}

/** @param {Score} score */
export function photoUrl(score) {
  return score.has_photo ? `/photo/${score.id}.png` : "/ball.svg";
}
