// Telling the player things: by a toast, a touch, or their screen reader.

/** @import { View } from "./types.js" */

import { cardBack } from "./cards.js";
import { byId, element } from "./dom.js";
import { celebrate, showDraw } from "./motion.js";
import { canClose, close, scriptTried, vibrate } from "./telegram.js";
import { spokenName, text, withCards } from "./texts.js";

let toastTimer = 0;
byId("notice-cards").append(...[1, 2, 3].map(() => element("span", "paper", cardBack())));
byId("notice-close").onclick = close;

/** @param {string} words None takes the toast away. */
export function toast(words) {
  clearTimeout(toastTimer);
  byId("toast").replaceChildren(...withCards(words).filter(Boolean));
  if (words) toastTimer = setTimeout(() => toast(""), 2000 + 45 * words.length);
}

/**
 * Words in place of the table.
 * @param {string} words None brings the table back.
 * @param {boolean} [isFinal]
 */
export function showNotice(words, isFinal = false) {
  byId("notice").hidden = !words;
  byId("room").hidden = Boolean(words);
  byId("notice").classList.toggle("waiting", !isFinal);
  byId("notice-text").textContent = words;
  byId("notice-close").textContent = text("backToChat");
  scriptTried.then(() => {
    byId("notice-close").hidden = !canClose();
  });
}

/** @param {string} words */
export function speak(words) {
  const spoken = byId("spoken");
  if (words) spoken.append(element("p", "", words));
  if (spoken.children.length > 6) spoken.firstChild?.remove();
}

/**
 * @param {View | null} before
 * @param {View} view
 */
export function tellChanges(before, view) {
  const [was, game] = [before?.game, view.game];
  if (game && was?.moveCount !== game.moveCount) speak(game.log.at(-1) ?? "");
  const drawn = (was && game?.hand.filter((card) => !was.hand.includes(card))) ?? [];
  if (drawn.length) speak(text("drew", { cards: drawn.map(spokenName).join(", ") }));
  if (drawn.length > 1) vibrate("heavy");
  view.seats.forEach((seat, number) => {
    const more = seat.cards - (before?.seats[number]?.cards ?? seat.cards);
    if (more > 0) showDraw(view, number, more);
  });
  if (game?.turn?.seat === view.me && was?.turn?.number !== game.turn.number) {
    speak([game.turn.heading, game.position, game.turn.advice].join(". "));
    vibrate("medium");
    toast(""); // It would cover the advice.
  }
  if (view.result && !before?.result) {
    speak([view.result.heading, ...(view.result.finale ?? [])].join(" "));
    const [first] = view.result.places;
    if (before && first?.seat === view.me && first.medal) {
      vibrate("success");
      celebrate();
    }
  }
}
