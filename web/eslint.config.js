import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "site", "target", "package/compiled"] },
  js.configs.recommended,
  { rules: { curly: ["error", "multi-line"] } },
  // The tests hand some of their functions to the browser.
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["**/*.ts"], extends: [ts.configs.strict] },
  {
    files: ["playground/**/*.ts"],
    rules: {
      // A title, a legend or a link is only ever text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
);
