import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "fuzz"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  {
    // What Safari 15 lacks, beyond what `lib` in tsconfig.json leaves out.
    files: ["src/**"],
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      "no-restricted-globals": ["error", "structuredClone"],
      "no-restricted-properties": ["error", { object: "AbortSignal" }, { property: "throwIfAborted" }],
      "no-restricted-syntax": ["error", "StaticBlock", "Literal[regex.pattern=/\\(\\?<[=!]/]"],
    },
  },
  { files: ["src/web/assets/support.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  { files: ["tests/**", "benches/**"], languageOptions: { globals: globals.node } },
];
