import js from "@eslint/js";
import globals from "globals";

const PAGES = ["remote/web/**", "game/pages/web/**"];

export default [
  { ignores: ["build/", "build-*/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: PAGES, languageOptions: { ecmaVersion: 2022, globals: globals.browser } },
  // Tests run in Node, but pass functions to the browser.
  { ignores: PAGES, languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
