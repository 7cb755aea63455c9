// As eslint.config.mjs, for the styles.

// Our browsers have `zoom`. Where one lacks any of the others, only looks change.
const allowed = ["zoom", "accent-color", "print-color-adjust", "user-select"];
const ignoreProperties = Object.fromEntries(allowed.map((property) => [property, ["/^.+$/"]]));

export default {
  plugins: ["stylelint-no-unsupported-browser-features", "stylelint-plugin-use-baseline"],
  rules: {
    "plugin/no-unsupported-browser-features": [true, { ignorePartialSupport: true }],
    "plugin/use-baseline": [true, { available: 2023, ignoreProperties, ignoreSelectors: ["marker"] }],
  },
};
