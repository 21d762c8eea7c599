// The other players, round the table in turn order from our left.

/** @import { Seat, View } from "./types.js" */

import { cardBack } from "./cards.js";
import { byId, element, keyedChildren, part } from "./dom.js";
import { text } from "./texts.js";

const BACKS_SHOWN = 5;
const AWAY = "💤";
const PLACES = [
  [],
  ["top"],
  ["top-left", "top-right"],
  ["left", "top", "right"],
  ["left", "top-left", "top-right", "right"],
  ["left", "top-left", "top", "top-right", "right"],
];

/** @param {View} view */
export function drawSeats(view) {
  const count = view.seats.length;
  const others = view.seats.slice(1).map((_, index) => (view.me + 1 + index) % count);
  const list = byId("seats");
  list.setAttribute("aria-label", text("players"));
  byId("table").dataset.others = String(others.length);
  keyedChildren(list, others.map(String), newSeat).forEach((item, index) => {
    const seat = view.seats[others[index]];
    const isToMove = view.game?.turn?.seat === others[index];
    item.className = `seat at-${PLACES[others.length][index]}`;
    item.classList.toggle("to-move", isToMove);
    item.classList.toggle("gone", seat.hasLeft);
    item.setAttribute("aria-current", String(isToMove));
    part(item, ".avatar").replaceWith(avatar(seat));
    part(item, ".name").textContent = seat.name;
    part(item, ".count").textContent = seat.cards ? String(seat.cards) : "";
    const tag = part(item, ".tag");
    tag.textContent = tagOf(seat);
    tag.classList.toggle("macao", seat.saidMacao);
    tag.classList.toggle("away", tag.textContent === AWAY);
    part(item, ".unseen").textContent = `${seat.status}${seat.saidMacao ? ", Macao!" : ""}`;
    const backs = Array.from({ length: Math.min(seat.cards, BACKS_SHOWN) }, (_, n) => String(n));
    part(item, ".backs").style.setProperty("--all", String(backs.length));
    keyedChildren(part(item, ".backs"), backs, newBack);
  });
}

/** @param {Seat} seat */
export function avatar(seat) {
  const initial = seat.name.match(/[\p{L}\p{N}\p{Extended_Pictographic}]/u)?.[0] ?? "?";
  const made = element(
    "span",
    `avatar hue-${seat.colour}`,
    seat.level ? "🤖" : initial.toUpperCase(),
  );
  made.setAttribute("aria-hidden", "true");
  return made;
}

/**
 * Where a seat is on the screen.
 * @param {View} view
 * @param {number} number
 */
export function seatElement(view, number) {
  return number === view.me ? byId("heading") : part(byId("seats"), `[data-key="${number}"] .ring`);
}

/** @param {Seat} seat */
function tagOf(seat) {
  if (seat.saidMacao) return "Macao!";
  if (seat.hasLeft) return "🚪";
  if (seat.isAway && seat.cards) return AWAY;
  return seat.place ? `🏁 ${seat.place}` : "";
}

/** @param {string} number */
function newBack(number) {
  const back = element("span", "paper", cardBack());
  back.style.setProperty("--n", number);
  return back;
}

function newSeat() {
  const span = (/** @type {string} */ className) => element("span", className);
  const ring = element("span", "ring", span("avatar"), span("clock"), span("count"), span("tag"));
  const shown = element("span", "figure", span("backs"), ring, element("bdi", "name"));
  shown.setAttribute("aria-hidden", "true");
  return element("li", "", shown, span("unseen"));
}
