// Giving the game an order: asking first where that is wise, and saying how it went.

import { byId, holdTaps } from "./elements.js";
import { post, Refusal } from "./requests.js";
import { say } from "./words.js";

const TOAST_MS = { done: 2500, failed: 8000 };

const dialog = byId("question", HTMLDialogElement);
const answer = byId("answer", HTMLInputElement);
let toastTimer = 0;

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Refusal ? error.message : say("The game did not answer. Try again.");
}

/** @param {string} text @param {"done" | "failed"} outcome */
export function toast(text, outcome) {
  const className = outcome === "failed" ? "alarm" : "";
  Object.assign(byId("toast"), { textContent: text, className, hidden: !text });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), TOAST_MS[outcome]);
}

/** Throws where it is refused. Either way the page hears an "ordered" event. @type {typeof post} */
async function send(name, body) {
  holdTaps(document.body);
  try {
    await post(`/operator/${name}`, body);
  } finally {
    holdTaps(document.body);
    document.dispatchEvent(new Event("ordered"));
  }
}

/** Returns whether it was carried out. @param {string} name @param {object} body */
export async function order(name, body, doneText = "") {
  try {
    await send(name, body);
    toast(doneText, "done");
    return true;
  } catch (error) {
    toast(reasonOf(error), "failed");
    return false;
  }
}

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} verb On the button.
 * @property {string} [detail]
 * @property {string} [name] Asks for a new one, which is sent as `name`.
 * @property {() => void} [whenDone]
 */

/** The dialog stays open to show a refusal. @param {Question} question @param {string} name */
export function orderAfterAsking(question, name, body = {}) {
  const renames = question.name !== undefined;
  const [problem, confirm] = [byId("question-problem"), byId("confirm", HTMLButtonElement)];
  byId("question-title").textContent = question.title;
  Object.assign(byId("question-detail"), { textContent: question.detail, hidden: !question.detail });
  Object.assign(answer, { value: question.name ?? "", hidden: !renames });
  Object.assign(confirm, { textContent: question.verb, className: renames ? "go" : "danger" });
  problem.hidden = true;
  byId("question-form").onsubmit = async (event) => {
    event.preventDefault();
    confirm.disabled = true;
    try {
      await send(name, renames ? { ...body, name: answer.value } : body);
      dialog.close();
      question.whenDone?.();
    } catch (error) {
      Object.assign(problem, { textContent: reasonOf(error), hidden: false });
    }
    confirm.disabled = false;
  };
  dialog.showModal();
  holdTaps(document.body);
  if (renames) answer.select();
}

byId("cancel").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => holdTaps(document.body));
