import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "build-*/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["remote/web/**"], languageOptions: { ecmaVersion: 2022, globals: globals.browser } },
  // Tests run in Node, but pass functions to the browser.
  { ignores: ["remote/web/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
