// Shares the screen between the table and our side of it, so that neither jumps from turn to turn.

/** @import { State, View } from "./types.js" */

import { byId } from "./dom.js";

const [room, mine, hand] = ["room", "mine", "hand"].map(byId);

let shape = "";
let tallest = 0;
let hasOverflowed = false;

/**
 * Our side keeps the most room that it has needed. If that is too much, the table gets smaller.
 * @param {View} view
 * @param {State} state
 */
export function arrangeRoom(view, state) {
  if (!mine.hidden) shareHeight(view, state);
  const below = hand.hidden ? 50 : innerHeight - hand.getBoundingClientRect().top;
  document.body.style.setProperty("--above-hand", `${below + 26}px`);
}

/**
 * @param {View} view
 * @param {State} state
 */
function shareHeight(view, state) {
  const rows = hand.hidden ? 0 : Number(hand.dataset.rows);
  const now = [view.tableId, rows, innerWidth, innerHeight].join();
  if (now !== shape) [shape, tallest, hasOverflowed] = [now, 0, false];
  mine.style.minHeight = `${tallest}px`;
  if (!state.picked) tallest = mine.offsetHeight;
  const hasBigHand = rows > 2 || (rows > 1 && innerHeight < 640);
  room.classList.toggle("crowded", hasBigHand || hasOverflowed);
  hasOverflowed ||= room.offsetHeight > document.body.clientHeight;
  if (hasOverflowed) room.classList.add("crowded");
  room.style.setProperty("--table-height", `${byId("table").offsetHeight}px`);
}

/**
 * A control that has gone hands the keyboard's focus on.
 * @param {Element | null} focused
 */
export function keepFocus(focused) {
  if (!focused || focused.getClientRects().length) return;
  const heirs = ["#result:not([hidden]) .scrolls", "#hand [tabindex='0']", "#prompt"];
  const heir = heirs.map((selector) => room.querySelector(selector)).find(Boolean);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}
