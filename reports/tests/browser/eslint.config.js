const js = require("@eslint/js");
const globals = require("globals");

const rules = { ...js.configs.recommended.rules, eqeqeq: "error", "no-var": "error", "prefer-const": "error" };

// Paths are from the project's root, where make runs eslint.
module.exports = [
  { files: ["reports/assets/*.js"], rules, languageOptions: { sourceType: "script", globals: globals.browser } },
  {
    files: ["reports/tests/browser/*.js"],
    rules,
    languageOptions: { sourceType: "commonjs", globals: { ...globals.node, ...globals.browser } },
  },
];
