// A finished game: the places, the standings, and the way to the next one.

/** @import { Actions, Result, View } from "./types.js" */

import { drawButtons } from "./controls.js";
import { byId, element } from "./dom.js";
import { avatar } from "./seats.js";
import { canClose, close } from "./telegram.js";
import { text, withCards } from "./texts.js";

const body = element("div", "scrolls");
const buttons = element("div", "buttons");
body.tabIndex = 0;
byId("result").append(body, buttons);

/**
 * @param {View} view
 * @param {Actions} actions
 */
export function drawResult(view, actions) {
  const { result } = view;
  byId("result").hidden = !result;
  byId("mine").hidden = Boolean(result);
  if (!result) return;
  const content = element(
    "div",
    "",
    element("h2", "", result.heading),
    result.why && element("p", "why", ...withCards(result.why)),
    element("ol", "places", ...result.places.map((placed) => placeRow(view, placed))),
    ...result.notes.map((note) => element("p", "note", note)),
    Boolean(result.standings?.length) && standings(result),
  );
  body.replaceChildren(content);
  const rematch = () => actions.ask("rematch");
  drawButtons(buttons, [
    canClose() && { key: "close", label: text("backToChat"), act: close },
    { key: "rematch", label: text("rematch"), look: "primary", act: rematch },
  ]);
}

/**
 * @param {View} view
 * @param {Result["places"][number]} placed
 */
function placeRow(view, { seat, place, medal, points, how }) {
  return element(
    "li",
    seat === view.me ? "me" : "",
    element("span", "rank", medal || String(place)),
    avatar(view.seats[seat], seat),
    element(
      "span",
      "who",
      element("bdi", "", view.seats[seat].name),
      element("small", "", ...withCards(how)),
    ),
    pointsOf(points),
  );
}

/** @param {Result} result */
function standings(result) {
  const rows = (result.standings ?? []).map(({ rank, name, points, isMe }) =>
    element(
      "li",
      isMe ? "me" : "",
      element("span", "rank", String(rank)),
      element("span", "who", element("bdi", "", name)),
      pointsOf(points),
    ),
  );
  return element("div", "", element("h3", "", text("standings")), element("ol", "board", ...rows));
}

/** @param {string} points */
function pointsOf(points) {
  return element("b", points.startsWith("−") ? "points lost" : "points", points);
}
