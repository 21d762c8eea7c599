// A card can be dragged or flicked to the pile. That does what a tap on it does.

import { byId, part } from "./dom.js";

const SLACK_PIXELS = 10;
const FLICK_PIXELS = 36;
const FLICK_MILLISECONDS = 250;

/** @param {(card: string) => void} play */
export function allowDragging(play) {
  let hasDragged = false;
  const hand = byId("hand");

  hand.addEventListener("pointerdown", (down) => {
    const card = /** @type {HTMLElement} */ (down.target);
    hasDragged = false;
    if (!card.dataset.key || !down.isPrimary) return;
    const paper = part(card, ".paper");
    card.setPointerCapture(down.pointerId);
    card.onpointermove = ({ x, y }) => {
      hasDragged ||= Math.hypot(x - down.x, y - down.y) > SLACK_PIXELS;
      card.classList.toggle("dragged", hasDragged);
      if (hasDragged) paper.style.translate = `${x - down.x}px ${y - down.y}px`;
    };
    card.onpointerup = card.onpointercancel = (up) => {
      card.onpointermove = card.onpointerup = card.onpointercancel = null;
      card.classList.remove("dragged");
      paper.style.translate = "";
      const isMeant = up.type === "pointerup" && (isOverTable(up) || isFlick(down, up));
      if (hasDragged && isMeant) play(card.dataset.key ?? "");
    };
  });

  // A drag ends in a click, which must not play a card that was put back.
  const swallow = (/** @type {MouseEvent} */ click) => {
    if (hasDragged && click.detail) click.stopPropagation();
  };
  hand.addEventListener("click", swallow, { capture: true });
}

/** @param {PointerEvent} at */
function isOverTable({ x, y }) {
  const { left, right, top, bottom } = byId("table").getBoundingClientRect();
  return x > left && x < right && y > top && y < bottom;
}

/**
 * A quick stroke that brings the card nearer to the pile.
 * @param {PointerEvent} down
 * @param {PointerEvent} up
 */
function isFlick(down, up) {
  const pile = byId("pile").getBoundingClientRect();
  const [from, to] = [down, up].map(({ x, y }) => Math.hypot(pile.x - x, pile.y - y));
  return up.timeStamp - down.timeStamp < FLICK_MILLISECONDS && from - to > FLICK_PIXELS;
}
