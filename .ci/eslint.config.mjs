// Only for the browsers in .browserslistrc: Biome does the rest of the linting. `compat` goes by
// their versions, but knows few recent features, so Baseline refuses all that came after 2023.
import baseline from "eslint-plugin-baseline-js";
import compat from "eslint-plugin-compat";

// Our browsers have the first. The scripts look for each of the others before they use it.
const ignoreFeatures = ["abortsignal-timeout", "navigation", "screen-wake-lock", "share", "vibration"];
const auto = { preset: "auto" };

export default [
  { ignores: ["static/vendor/"] },
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2023 },
    settings: { lintAllEsApis: true },
    plugins: { baseline },
    rules: {
      "baseline/use-baseline": [
        "error",
        { available: 2023, ignoreFeatures, includeWebApis: auto, includeJsBuiltins: auto },
      ],
    },
  },
];
