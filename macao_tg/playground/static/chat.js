// Joins the page's parts to the stand-in: views come in, and messages and taps go out.
import { drawMessages } from "./bubbles.js";
import { setUpComposer } from "./composer.js";
import { $ } from "./dom.js";
import { Follower } from "./following.js";
import { drawFrame, drawStopped, setUpFrame } from "./frame.js";
import { changePlace, place } from "./place.js";
import { t } from "./texts.js";

/** @import { ChatName, Key, Message, View } from "./types.js" */
/** @typedef {{text?: string, url?: ?string, show_alert?: boolean}} Answer */

const RECONNECT_DELAY = 2000;
const TOAST_TIME = 3000;

/** @type {?View} */
let view = null;
/** @type {?WebSocket} */
let socket = null;
let reconnectTimer = 0;
let showing = "";
let toastTimer = 0;
const follower = new Follower((turn) => connect(turn.person, turn.chat));

/**
 * The tab stays who it was until the new person's view has come, so that nothing is ever drawn or
 * sent as one person from another's view.
 * @param {number} person
 * @param {ChatName} [chat] to open then
 */
function connect(person, chat) {
  clearTimeout(reconnectTimer);
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = new WebSocket(`ws://${location.host}/live/${person}`);
  socket.onmessage = (event) => {
    view = JSON.parse(event.data);
    follower.notice(view);
    changePlace({ person: view.me, chat: chat ?? place.chat });
    chat = undefined;
    draw();
  };
  socket.onclose = () => {
    drawStopped();
    reconnectTimer = setTimeout(() => connect(person), RECONNECT_DELAY);
  };
}

function draw() {
  drawFrame(view);
  drawMessages($("messages"), view.chats[place.chat].messages, view.me, { say, press });
  if (showing !== place.chat + view.me) $("messages").scrollTop = $("messages").scrollHeight;
  showing = place.chat + view.me;
}

/** @param {number} person */
function become(person) {
  follower.cancel();
  connect(person);
}

/** @param {ChatName} chat */
function openChat(chat) {
  follower.cancel();
  changePlace({ chat });
  if (view) draw();
}

/**
 * @param {"say" | "tap"} action
 * @param {object} body
 * @returns {Promise<Answer>}
 */
async function post(action, body) {
  try {
    const response = await fetch(`${action}/${place.person}`, { method: "POST", body: JSON.stringify(body) });
    return response.ok ? await response.json() : { text: await response.text() };
  } catch {
    return { text: t("stopped") };
  }
}

/** @param {string} text */
async function say(text) {
  $("messages").scrollTop = $("messages").scrollHeight;
  toast((await post("say", { chat: place.chat, text })).text);
}

/**
 * @param {Message} message
 * @param {Key} key
 * @param {HTMLElement} node
 */
async function press(message, key, node) {
  if (key.url) return openLink(key.url);
  node.setAttribute("aria-busy", "true");
  const answer = await post("tap", { key: message.key, data: key.callback_data });
  node.removeAttribute("aria-busy");
  if (answer.url) {
    openLink(answer.url);
  } else if (answer.show_alert) {
    $("alert").querySelector("p").textContent = answer.text;
    $("alert").showModal();
  } else {
    toast(answer.text);
  }
}

/** @param {string} url */
function openLink(url) {
  const payload = new URL(url).searchParams.get("start");
  openChat(payload ? "private" : "group");
  if (payload) say(`/start ${payload}`);
  else toast(t("alreadyInGroup"));
}

/** @param {string} [text] */
function toast(text) {
  if (!text) return;
  $("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").textContent = ""), TOAST_TIME);
}

setUpFrame({ become, openChat, followChanged: () => follower.followSoon() });
setUpComposer({
  say,
  commands: () => (view?.chats[place.chat].menu ?? []).map((entry) => ({
    ...entry,
    text: `/${entry.command}` + (place.chat === "group" ? `@${view.bot}` : ""),
  })),
});
connect(place.person);
