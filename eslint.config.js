import js from "@eslint/js";
import globals from "globals";

const PAGES = ["remote/web/**", "game/stand/pages/web/**"];
const TOO_NEW = ["toReversed", "toSorted", "toSpliced", "groupBy", "withResolvers", "fromAsync"]
  .map((property) => ({ property, message: "Debian 12's Node 18 and older phones lack it." }));

export default [
  { ignores: ["build/", "build-*/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { rules: { "no-restricted-properties": ["error", ...TOO_NEW] } },
  { files: PAGES, languageOptions: { ecmaVersion: 2022, globals: globals.browser } },
  // Tests run in Node, but pass functions to the browser.
  { ignores: PAGES, languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
