// The row of emoji that a player can send.

import { button, byId } from "./dom.js";
import { reactions } from "./texts.js";

const [opener, row] = ["react", "reactions"].map(byId);

/** @param {(emoji: number) => void} send */
export function offerReactions(send) {
  const react = (/** @type {number} */ emoji) => {
    send(emoji);
    opener.focus();
  };
  row.append(...reactions().map((emoji, number) => button("", () => react(number), emoji)));
  addEventListener("click", ({ target }) => {
    show(Boolean(row.hidden) && target instanceof Node && opener.contains(target));
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || row.hidden) return;
    show(false);
    opener.focus();
  });
}

/** @param {boolean} isOpen */
function show(isOpen) {
  row.hidden = !isOpen;
  opener.setAttribute("aria-expanded", String(isOpen));
}
