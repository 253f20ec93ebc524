// The public board: the best of today and of all time, and the latest balls. It refreshes itself.

import { byId, make, nameElement, setText, showChoices, showList } from "./elements.js";
import { boardChoices, clockText, lengthText, photoUrl } from "./figures.js";
import { showKeepsake } from "./keepsake.js";
import { get, keepDoing } from "./requests.js";
import { addressWith, fillWords, levelName, WORDS } from "./words.js";

/** @import { Score, ScorePage } from "./figures.js" */

const REFRESH_MS = 5000;
const BALLS_PER_PAGE = 9;
const [FEW_RANKS, MANY_RANKS] = [10, 50];
const PERIODS = /** @type {const} */ (["today", "all"]);

const FOLLOW = "playing";

const query = new URLSearchParams(location.search);
const ownId = Number(query.get("score")) || 0;
const view = {
  /** Empty until the first answer names one, so that the board stays put while it is read. */
  level: query.get("level") ?? "",
  ranks: { today: FEW_RANKS, all: FEW_RANKS },
  page: 0,
};

/** @param {Record<string, string | number>} more @returns {Promise<ScorePage>} */
async function getScores(more) {
  const asked = view.level;
  const page = await get("/board/scores", { ...(asked === FOLLOW ? {} : { level: asked, score: ownId }), ...more });
  view.level ||= page.board;
  return page;
}

/** @param {{score: Score, rank: number}} entry */
function rankRow({ score, rank }) {
  const isStarred = score.ending === "won" || score.ending === "goal met";
  const figure = score.ending === "won" ? clockText(score.seconds, 1) : lengthText(score.diameter);
  const feat = make("span", { className: isStarred ? "won" : "" }, isStarred ? `★ ${figure}` : figure);
  const parts = [make("span", { className: "rank" }, `${rank}`), nameElement(score.name), feat];
  const className = score.id === ownId ? "own" : "";
  return make("li", { className }, make("button", { className: "score", onclick: () => showKeepsake(score) }, ...parts));
}

/** @param {Score} score */
function ballTile(score) {
  const photo = make("img", { loading: "lazy", decoding: "async", alt: "", src: photoUrl(score) });
  photo.addEventListener("error", () => (photo.src = "/ball.svg"), { once: true });
  const size = make("span", { className: "note" }, lengthText(score.diameter));
  const open = () => showKeepsake(score);
  return make("li", {}, make("button", { onclick: open }, photo, nameElement(score.name), size));
}

/** @param {"today" | "all"} period */
async function showRanking(period) {
  const page = await getScores({ period, limit: view.ranks[period] });
  const entries = page.scores.map((score, index) => ({ score, rank: index + 1 }));
  if (page.own && page.own_rank && page.own_rank > entries.length) entries.push({ score: page.own, rank: page.own_rank });
  showList(byId(`${period}-list`), entries, rankRow);
  byId(`${period}-empty`).hidden = page.total > 0;
  byId(`${period}-more`).hidden = page.total <= page.scores.length || view.ranks[period] === MANY_RANKS;
}

/** @param {ScorePage} page */
function showLevels(page) {
  const select = byId("level", HTMLSelectElement);
  const choices = boardChoices(page, select);
  const follow = { key: FOLLOW, name: WORDS.follow.replace("{level}", levelName(page.levels[0].name)) };
  showChoices(select, [...choices, follow], view.level === FOLLOW ? FOLLOW : page.board);
  select.hidden = choices.length === 1 && select.value !== "";
  byId("level-name").hidden = !select.hidden;
  setText(byId("level-name"), levelName(choices[0].name));
}

async function showGallery() {
  const range = { offset: view.page * BALLS_PER_PAGE, limit: BALLS_PER_PAGE };
  const page = await getScores({ order: "newest", ...range });
  const pageCount = Math.ceil(page.total / BALLS_PER_PAGE);
  showLevels(page);
  showList(byId("balls"), page.scores, ballTile);
  byId("gallery").hidden = page.total === 0;
  byId("pager").hidden = pageCount < 2 && view.page === 0;
  setText(byId("page"), `${view.page + 1} / ${pageCount}`);
  byId("newer", HTMLButtonElement).disabled = view.page === 0;
  byId("older", HTMLButtonElement).disabled = view.page + 1 >= pageCount;
}

fillWords();
document.title = `${WORDS.name} · ${WORDS.scores}`;
byId("level").setAttribute("aria-label", WORDS.level);

const refresh = keepDoing(async () => {
  try {
    // In turn, so that a phone holds one connection.
    for (const period of PERIODS) await showRanking(period);
    await showGallery();
    byId("lost").hidden = true;
  } catch {
    byId("lost").hidden = false;
  }
}, REFRESH_MS);

/** @param {string} id @param {() => void} change */
function onPress(id, change) {
  byId(id).addEventListener("click", () => {
    change();
    refresh();
  });
}

for (const period of PERIODS) {
  onPress(`${period}-more`, () => (view.ranks[period] = MANY_RANKS));
  onPress(`show-${period}`, () => {
    document.body.dataset.period = period;
    for (const each of PERIODS) byId(`show-${each}`).setAttribute("aria-pressed", `${each === period}`);
  });
}
onPress("newer", () => (view.page = Math.max(view.page - 1, 0)));
onPress("older", () => view.page++);
byId("level").addEventListener("change", () => {
  Object.assign(view, { level: byId("level", HTMLSelectElement).value, page: 0 });
  history.replaceState(null, "", addressWith("level", view.level));
  refresh();
});
