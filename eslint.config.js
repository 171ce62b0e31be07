import js from "@eslint/js";
import globals from "globals";

const PAGE = "service/web/**";

export default [
  { ignores: ["**/.*/", "dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: [PAGE], languageOptions: { globals: globals.node } },
  {
    files: [`${PAGE}/*.js`],
    languageOptions: { globals: globals.browser },
    rules: {
      "max-len": ["error", { code: 100, ignorePattern: '^ +\\w: "M' }],
      "no-shadow": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build nodes with h(), so that users' text stays text.",
        })),
      ],
    },
  },
];
