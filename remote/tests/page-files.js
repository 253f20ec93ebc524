// The page's files: those of its first load, and those that it fetches only at a stand or for the menu.

import { readdirSync, statSync } from "node:fs";

const FOLDER = new URL("../web/", import.meta.url);
const isForStand = (name) => /^(stand[.-]|postcard\.js$)/.test(name);

const isForMenu = (name) => /^(home\.|host\.|level-)/.test(name);

export const FIRST_LOAD = readdirSync(FOLDER).filter((name) => !isForStand(name) && !isForMenu(name) && !name.endsWith(".d.ts"));
export const STAND_FILES = readdirSync(FOLDER).filter(isForStand);

export const sizeOf = (names) => names.reduce((sum, name) => sum + statSync(new URL(name, FOLDER)).size, 0);
