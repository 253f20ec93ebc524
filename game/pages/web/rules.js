// The operator's forms. An input's name is its option's. One that has been edited keeps its text
// until it is saved; the others follow the game.

import { byId, showChoices } from "./elements.js";
import { order, reasonOf, toast } from "./orders.js";
import { get, post } from "./requests.js";
import { showVerdict } from "./verdict.js";

/** @import { State } from "./operator.js" */
/** @import { Findings } from "./verdict.js" */

const AS_AT_START = "";
/** @type {Findings} */
const CHECKING = { stage: "proving", problem: "" };

const roundForm = byId("round-form", HTMLFormElement);
const showForm = byId("show-form", HTMLFormElement);
const wifiForm = byId("wifi-form", HTMLFormElement);
const partyForm = byId("party-form", HTMLFormElement);
// These act at once, and are named for their options.
const switches = ["drawings", "party-mode"].map((id) => byId(id, HTMLSelectElement));
const levelSelect = byId("level", HTMLSelectElement);
const blockList = byId("block-list", HTMLTextAreaElement);

/** @type {Set<HTMLElement>} */
const edited = new Set();
let mostListBytes = 0;
let lastQuestion = "";
let lastVerdict = CHECKING;

/** @param {Findings} verdict */
const isBusy = ({ stage }) => stage === "proving" || stage === "playing";

/** @param {HTMLFormElement} form */
const inputsOf = (form) => [...form.querySelectorAll("input")];

/** @param {HTMLInputElement[]} inputs */
function valuesOf(inputs) {
  return Object.fromEntries(
    inputs.map(({ name, type, value }) => [name, type === "number" ? Number(value) : value]),
  );
}

/** @param {HTMLFormElement} form @param {State} state */
function fill(form, { settings }) {
  for (const input of inputsOf(form)) {
    const text = form === roundForm && !settings[input.name] ? "" : `${settings[input.name]}`;
    if (!edited.has(input) && input.value !== text) input.value = text;
  }
}

/** @param {State} state */
function showLevel({ settings, shipped, level }) {
  const isShipped = shipped.some(({ key }) => key === settings.level);
  const file = `${settings.level}`.split("/").pop();
  const name = isShipped ? "The one given at start" : `Given at start: ${file}`;
  const chosen = isShipped ? `${settings.level}` : AS_AT_START;
  if (!edited.has(levelSelect)) showChoices(levelSelect, [...shipped, { key: AS_AT_START, name }], chosen);
  // A new level is read only between rounds.
  const isChosen = level.key === settings.level || settings.level === "tour";
  const isOnScreen = isShipped ? isChosen : !shipped.some(({ key }) => key === level.key);
  for (const input of inputsOf(roundForm)) {
    input.placeholder = isOnScreen ? `${level[input.name]}` : "level’s";
  }
}

/** Asks about the rules as they are typed, saved or not. @param {State} state */
async function followVerdict({ settings, verdict }) {
  if (!roundForm.checkValidity()) {
    showVerdict({ stage: "done", problem: "A number is out of range." });
    return;
  }
  const rules = valuesOf(inputsOf(roundForm));
  const question = JSON.stringify([settings.level, rules]);
  const agrees = (/** @type {string} */ name) => Math.abs(Number(verdict[name]) - Number(rules[name])) < 1e-6;
  if ((verdict.level === settings.level || settings.level === "tour") && Object.keys(rules).every(agrees)) {
    lastQuestion = question;
    lastVerdict = verdict;
  } else if (question !== lastQuestion || (lastVerdict.stage !== "done" && !isBusy(verdict))) {
    // The game takes one question at a time, and two open pages must not take it from each other for ever.
    lastQuestion = question;
    lastVerdict = CHECKING;
    await post("/operator/check", rules);
  }
  showVerdict(lastVerdict);
}

/** @param {State} state */
export async function showRules(state) {
  showLevel(state);
  fill(roundForm, state);
  fill(showForm, state);
  fill(partyForm, state);
  await followVerdict(state);
}

/** @param {State} state */
export function showWifi(state) {
  fill(wifiForm, state);
}

for (const form of [roundForm, showForm, partyForm, wifiForm]) {
  for (const input of inputsOf(form)) input.addEventListener("input", () => edited.add(input));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const changed = inputsOf(form).filter((input) => edited.has(input));
    const sent = valuesOf(changed);
    if (!(await order("settings", sent, "Saved"))) return;
    for (const input of changed) if (valuesOf([input])[input.name] === sent[input.name]) edited.delete(input);
  });
}

/** @param {State} state */
export function showSwitches({ settings }) {
  for (const select of switches) if (!edited.has(select)) select.value = `${settings[select.id]}`;
}

for (const select of switches) {
  select.addEventListener("change", async () => {
    edited.add(select);
    await order("settings", { [select.id]: select.value }, "Saved");
    edited.delete(select);
  });
}

levelSelect.addEventListener("change", async () => {
  edited.add(levelSelect);
  await order("settings", { level: levelSelect.value || null }, "The level changes for the next round");
  edited.delete(levelSelect);
});

byId("open-block-list").addEventListener("click", async () => {
  try {
    ({ text: blockList.value, most_bytes: mostListBytes } = await get("/operator/block-list"));
    blockList.hidden = byId("save-block-list").hidden = false;
    byId("open-block-list").hidden = true;
  } catch (error) {
    toast(reasonOf(error), "failed");
  }
});

byId("block-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const body = { text: blockList.value };
  if (new Blob([JSON.stringify(body)]).size <= mostListBytes) order("block-list", body, "Saved");
  else toast(`The list is over ${mostListBytes / 1024} KiB: edit its file in the data folder.`, "failed");
});
