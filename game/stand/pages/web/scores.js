// The operator's list of scores, to rename or delete from.

import { byId, make, nameElement, setText, showChoices, showList } from "./elements.js";
import { boardChoices, clockText, lengthText, photoUrl, playedText } from "./figures.js";
import { orderAfterAsking } from "./orders.js";
import { get } from "./requests.js";
import { LANGUAGE, say } from "./words.js";

/** @import { Score, ScorePage } from "./figures.js" */

const PER_PAGE = 20;

const levelSelect = byId("scores-level", HTMLSelectElement);
const orderSelect = byId("scores-order", HTMLSelectElement);
const view = { level: "", page: 0 };

/** @param {Score} score */
function scoreRow(score) {
  const { id, name } = score;
  const facts = say("{size} in {time}, {ending}", {
    size: lengthText(score.diameter),
    time: clockText(score.seconds),
    ending: say(score.ending),
  });
  const rename = () => orderAfterAsking({ title: say("Rename"), verb: say("Rename"), name }, "rename-score", { id });
  const remove = () => {
    const detail = say("“{name}”: {facts}. Its picture and replay go too. This cannot be undone.", { name, facts });
    orderAfterAsking({ title: say("Delete this score?"), detail, verb: say("Delete") }, "delete-score", { id });
  };
  const note = make("span", { className: "note" }, `${facts} · ${playedText(score, LANGUAGE)}`);
  return make(
    "li",
    {},
    make("img", { loading: "lazy", alt: "", src: photoUrl(score) }),
    make("div", { className: "who" }, nameElement(name), note),
    make(
      "div",
      { className: "actions" },
      make("button", { onclick: rename }, say("Rename")),
      make("button", { className: "danger", onclick: remove }, say("Delete")),
    ),
  );
}

/** @returns {Promise<void>} */
export async function showScores() {
  const asked = { ...view };
  const range = { offset: asked.page * PER_PAGE, limit: PER_PAGE };
  /** @type {ScorePage} */
  const page = await get("/board/scores", { level: asked.level, order: orderSelect.value, ...range });
  if (asked.level !== view.level || asked.page !== view.page) return;
  const pageCount = Math.max(Math.ceil(page.total / PER_PAGE), 1);
  view.level ||= page.board; // so that the list stays put as a tour moves on
  if (view.page >= pageCount) {
    look({ page: pageCount - 1 });
    return;
  }
  showChoices(levelSelect, boardChoices(page, levelSelect), view.level);
  showList(byId("score-list"), page.scores, scoreRow);
  byId("no-scores").hidden = page.total > 0;
  byId("scores-pager").hidden = pageCount === 1;
  setText(byId("scores-page"), `${view.page + 1} / ${pageCount}`);
  byId("scores-back", HTMLButtonElement).disabled = view.page === 0;
  byId("scores-next", HTMLButtonElement).disabled = view.page + 1 === pageCount;
}

/** @param {Partial<typeof view>} change */
function look(change) {
  Object.assign(view, change);
  document.dispatchEvent(new Event("looked"));
}

levelSelect.addEventListener("change", () => look({ level: levelSelect.value, page: 0 }));
orderSelect.addEventListener("change", () => look({ page: 0 }));
byId("scores-back").addEventListener("click", () => look({ page: Math.max(view.page - 1, 0) }));
byId("scores-next").addEventListener("click", () => look({ page: view.page + 1 }));
