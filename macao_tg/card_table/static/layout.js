// Shares the screen between the table and our side of it, so that neither jumps from turn to turn.

/** @import { State, View } from "./types.js" */

import { fitOffers } from "./controls.js";
import { byId } from "./dom.js";
import { arrangeHand, fit } from "./hand.js";

/**
 * Ways to take less room, tried in turn: how many classes of small.css, and the hand's share.
 * @type {[number, number][]}
 */
const STEPS = [
  [0, 1],
  [1, 1],
  [1, 0.85],
  [2, 0.85],
  [2, 0.7],
  [2, 0.6],
  [2, 0.5],
  [2, 0.4],
  [2, 0],
];

const [room, mine] = ["room", "mine"].map(byId);

let shape = "";
let step = 0;
let tallest = 0;

/**
 * Our side keeps the most room that it has needed, for as long as the hand keeps its rows.
 * @param {View} view
 * @param {State} state
 */
export function arrangeRoom(view, state) {
  const { rows } = fit(1);
  const now = [view.tableId, mine.hidden, rows, innerWidth, innerHeight].join();
  if (now !== shape) [shape, tallest, step] = [now, 0, rows > 2 ? 1 : 0];
  mine.style.minHeight = "";
  while (!fitsAt(step) && step < STEPS.length - 1) [step, tallest] = [step + 1, 0];
  mine.style.minHeight = `${tallest}px`;
  if (!state.picked) tallest = mine.offsetHeight;
  if (!mine.hidden) room.style.setProperty("--table-height", `${byId("table").offsetHeight}px`);
  const below = mine.hidden ? 66 : innerHeight - byId("offers").getBoundingClientRect().top;
  document.body.style.setProperty("--above-controls", `${below + 4}px`);
}

/** @param {number} number */
function fitsAt(number) {
  const [classes, share] = STEPS[number];
  room.classList.toggle("crowded", classes > 0);
  room.classList.toggle("tight", classes > 1);
  fitOffers();
  arrangeHand(share);
  return room.offsetHeight <= document.body.clientHeight;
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
