// The operator's forms. An input's name is its option's. One that has been edited keeps its text
// until it is saved; the others follow the game.

import { byId, showChoices } from "./elements.js";
import { order, reasonOf, toast } from "./orders.js";
import { get, post } from "./requests.js";
import { showVerdict } from "./verdict.js";
import { say } from "./words.js";

/** @import { State } from "./operator.js" */
/** @import { Verdict } from "./verdict.js" */

const AS_AT_START = "";
/** @type {Verdict} */
const CHECKING = { stage: "proving", levels: [{ level: "", stage: "proving", problem: "" }] };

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
let openedList = ""; // the block list, as it was when editing began
let lastQuestion = "";
let lastVerdict = CHECKING;

/** @param {Verdict} verdict */
const isBusy = ({ stage }) => stage !== "unasked" && stage !== "done";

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
function showLevel({ settings, choices, level }) {
  const isListed = choices.some(({ key }) => key === settings.level);
  const file = `${settings.level}`.split("/").pop();
  const name = isListed ? say("The one given at start") : say("Given at start: {file}", { file: file ?? "" });
  const chosen = isListed ? `${settings.level}` : AS_AT_START;
  if (!edited.has(levelSelect)) showChoices(levelSelect, [...choices, { key: AS_AT_START, name }], chosen);
  // A new level is read only between rounds.
  const isChosen = level.key === settings.level || settings.level === "tour";
  const isOnScreen = isListed ? isChosen : !choices.some(({ key }) => key === level.key);
  for (const input of inputsOf(roundForm)) {
    input.placeholder = isOnScreen ? `${level[input.name]}` : say("level’s");
  }
}

/** Asks about the rules as they are typed, saved or not. @param {State} state */
async function followVerdict({ settings, choices, verdict }) {
  if (!roundForm.checkValidity()) {
    showVerdict([{ level: "", stage: "done", problem: say("A number is out of range.") }], choices);
    return;
  }
  const rules = valuesOf(inputsOf(roundForm));
  const question = JSON.stringify([settings.level, rules]);
  const agrees = (/** @type {string} */ name) => Math.abs(Number(verdict[name]) - Number(rules[name])) < 1e-6;
  if (verdict.level === settings.level && Object.keys(rules).every(agrees)) {
    lastQuestion = question;
    lastVerdict = verdict;
  } else if (question !== lastQuestion || verdict.stage === "unasked" || (lastVerdict.stage !== "done" && !isBusy(verdict))) {
    // The game takes one question at a time, and two open pages must not take it from each other for ever.
    lastQuestion = question;
    lastVerdict = CHECKING;
    await post("/operator/check", rules);
  }
  showVerdict(lastVerdict.levels, choices);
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
    if (!(await order("settings", sent, say("Saved")))) return;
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
    await order("settings", { [select.id]: select.value }, say("Saved"));
    edited.delete(select);
  });
}

levelSelect.addEventListener("change", async () => {
  edited.add(levelSelect);
  await order("settings", { level: levelSelect.value || null }, say("The level changes for the next round"));
  edited.delete(levelSelect);
});

byId("open-block-list").addEventListener("click", async () => {
  try {
    blockList.value = openedList = (await get("/operator/block-list")).text;
    blockList.hidden = byId("save-block-list").hidden = false;
    byId("open-block-list").hidden = true;
  } catch (error) {
    toast(reasonOf(error), "failed");
  }
});

/** Another device's edits are kept: the lines that it added, and those that it took out. @param {string} theirs */
function mergeList(theirs) {
  const [base, mine, others] = [openedList, blockList.value, theirs].map((text) => text.split(/\r?\n/));
  const kept = mine.filter((line) => others.includes(line) || !base.includes(line));
  const added = others.filter((line) => line && !base.includes(line) && !mine.includes(line));
  return added.length ? `${[kept.join("\n").trimEnd(), ...added].join("\n")}\n` : kept.join("\n");
}

byId("block-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    const { text: theirs, revision, most_bytes: mostBytes } = await get("/operator/block-list");
    const [text, wasChanged] = [mergeList(theirs), theirs !== openedList];
    [blockList.value, openedList] = [text, theirs];
    if (new Blob([JSON.stringify({ text, revision })]).size > mostBytes) {
      toast(say("The list is over {size} KiB: edit its file in the data folder.", { size: mostBytes / 1024 }), "failed");
    } else if (await order("block-list", { text, revision }, wasChanged ? say("Saved, with the changes made elsewhere") : say("Saved"))) {
      openedList = text;
    }
  } catch (error) {
    toast(reasonOf(error), "failed");
  }
});
