// One state, one function that draws it, and motion worked out from the difference of two views.

/** @import { State, View } from "./types.js" */

import { ignoreDoubleTaps, makeActions } from "./actions.js";
import { drawCentre } from "./centre.js";
import { drawControls } from "./controls.js";
import { drawCountdown, setCountdown } from "./countdown.js";
import { byId } from "./dom.js";
import { drawHand } from "./hand.js";
import { arrangeRoom, keepFocus } from "./layout.js";
import { handPlaces, shout, showChanges } from "./motion.js";
import { legalMoves } from "./moves.js";
import { showNotice, speak, tellChanges, toast } from "./news.js";
import { offerReactions } from "./reactions.js";
import { drawResult } from "./result.js";
import { drawSeats } from "./seats.js";
import { closeSheet, openMenu } from "./sheets.js";
import { Link } from "./socket.js";
import { scriptTried } from "./telegram.js";
import { reactions, setTexts, text } from "./texts.js";

const FAILURES_TO_ADVISE = 4;
// During a rolling upgrade the page and its socket may reach different releases for a while.
const SOONEST_RELOAD_MILLISECONDS = 3000;

/** @type {State} */
const state = { view: null, lastDeal: null, picked: null, sent: [], hint: "" };
const named = new URLSearchParams(location.search).get("game") ?? "";
const link = new Link(/^\d{1,16}$/.test(named) ? Number(named) : null, receive, showLoss);
const actions = makeActions(state, link, draw);

showNotice(text("connecting"));
ignoreDoubleTaps();
addEventListener("resize", draw);
scriptTried.then(draw);
byId("stock").onclick = () => actions.move("draw");
byId("menu").onclick = () => state.view && openMenu(state.view, actions);
offerReactions((emoji) => link.send({ type: "react", emoji }));

function draw() {
  const { view } = state;
  if (!view) return;
  const focused = document.activeElement;
  byId("room").classList.toggle("in-lobby", Boolean(view.lobby) && !state.lastDeal);
  byId("title").textContent = view.title || "Macao";
  byId("setup").textContent = view.setup;
  byId("menu").setAttribute("aria-label", text("menu"));
  byId("react").setAttribute("aria-label", text("react"));
  drawResult(view, state, actions);
  drawSeats(view);
  drawCentre(view);
  drawControls(view, state, actions);
  drawHand(view, state, actions);
  drawCountdown();
  arrangeRoom(view, state);
  keepFocus(focused);
}

/** @param {any} frame */
function receive(frame) {
  const { view } = state;
  if (frame.type === "view") {
    show(frame);
  } else if (frame.type === "texts") {
    setTexts(frame);
    draw();
  } else if (frame.type === "reaction" && view?.seats[frame.seat]) {
    shout(view, frame.seat, reactions()[frame.emoji], "reaction");
    speak(`${view.seats[frame.seat].name} ${reactions()[frame.emoji]}`);
  } else if (frame.type === "reload") {
    setTimeout(() => location.reload(), SOONEST_RELOAD_MILLISECONDS - performance.now());
  } else if (frame.type === "ended" && !frame.mayRetry) {
    state.view = null;
    closeSheet();
    byId("link-state").textContent = "";
    showNotice(frame.text, true);
  } else if (frame.type === "answer" && frame.id === undefined) {
    toast(frame.text);
  }
}

/** @param {View} view */
function show(view) {
  const before = state.view?.tableId === view.tableId ? state.view : null;
  const isSameTurn = before?.game?.turn?.number === view.game?.turn?.number;
  if (!before || !isSameTurn || legalMoves(before).join() !== legalMoves(view).join()) {
    Object.assign(state, { picked: null, hint: "" });
    closeSheet("choosing");
  }
  const isOtherStage = !before?.lobby !== !view.lobby || !before?.result !== !view.result;
  if (isOtherStage) closeSheet();
  const places = handPlaces();
  state.view = view;
  if (!view.lobby?.totals) state.lastDeal = view.result?.nextTableId ? view : null;
  showNotice("");
  byId("link-state").textContent = "";
  setCountdown(view);
  draw();
  showChanges(before?.game, view, places);
  tellChanges(before, view);
  if (view.result?.nextTableId) link.moveTo(view.result.nextTableId);
}

/** @param {number} failures */
function showLoss(failures) {
  const isLasting = failures >= FAILURES_TO_ADVISE;
  if (state.view)
    byId("link-state").textContent = text(isLasting ? "cannotConnect" : "reconnecting");
  else showNotice(text(isLasting ? "cannotConnect" : "connecting"));
}
