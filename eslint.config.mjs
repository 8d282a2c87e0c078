import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".tools/", "build/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["web/**"], languageOptions: { globals: globals.browser } },
  { files: ["tools/**"], languageOptions: { globals: globals.node } },
  // Tests also hold functions that run in the page.
  {
    files: ["tests/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser, tilewright: "readonly" } },
  },
];
