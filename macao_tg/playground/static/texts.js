// The frame's texts, which the server puts into the page in its language.

/** @type {Record<string, string>} */
const TEXTS = JSON.parse(document.body.dataset.texts ?? "{}");

/**
 * @param {string} name a key of TEXTS in texts.py
 * @param {Record<string, string>} values
 * @returns {string}
 */
export function t(name, values = {}) {
  return TEXTS[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);
}
