const { configs } = require("@eslint/js");
const { browser, node } = require("globals");

module.exports = [
  configs.recommended,
  { files: ["players/**"], languageOptions: { globals: node } },
  { ignores: ["players/**"], languageOptions: { globals: browser } },
];
