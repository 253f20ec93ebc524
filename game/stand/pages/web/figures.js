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
 * @typedef {object} ScorePage
 * @property {(LevelName & {board: string})[]} levels The first is on the screen.
 * @property {string} board The key that always finds these scores.
 * @property {number} total
 * @property {Score[]} scores
 * @property {Score} [own] The one that was asked for.
 * @property {number} [own_rank]
 */

/** The boards to choose from, with the one shown even if it has no scores and has left the screen. @param {ScorePage} page @param {HTMLSelectElement} select */
export function boardChoices({ levels, board }, select) {
  const choices = levels.map((level) => ({ key: level.board, name: level.name }));
  const name = [...select.options].find(({ value }) => value === board)?.textContent;
  return name && !choices.some(({ key }) => key === board) ? [...choices, { key: board, name }] : choices;
}

export { lengthText } from "/text.js";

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
