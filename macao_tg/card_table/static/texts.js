/** @typedef {{language: string, texts: Record<string, string>, reactions: string[]}} Texts */

/** @type {Record<string, string>} */
const SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };

/** @type {Texts} */
let current;
setTexts(JSON.parse(document.body.dataset.texts ?? ""));

/** @param {Texts} texts */
export function setTexts(texts) {
  current = texts;
  document.documentElement.lang = texts.language;
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function text(key, values = {}) {
  return (current.texts[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

export function reactions() {
  return current.reactions;
}

/** @param {string} name */
export function isSuit(name) {
  return name in SIGNS;
}

/** @param {string} card */
export function shortName(card) {
  const suit = SIGNS[card.slice(-1)];
  return suit ? `${card.slice(0, -1)}${suit}\ufe0e` : text(card);
}

/** @param {string} card */
export function spokenName(card) {
  const suit = card.slice(-1);
  return isSuit(suit)
    ? text("card", { rank: text(card.slice(0, -1)), suit: text(suit) })
    : text(card);
}
