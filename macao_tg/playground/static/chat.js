// Who you are, which chat is open, and the live connection to the stand-in.
import { drawMessages } from "./bubbles.js";
import { setUpComposer } from "./composer.js";
import { $, button } from "./dom.js";
import { t } from "./texts.js";

const FOLLOW_DELAY = 500;
const TOAST_TIME = 3000;
const address = new URL(location);

let me = Number(address.searchParams.get("as")) || 0;
let chat = "group";
let state = null;
let socket = null;
let showing = "";
let followed = "";
let followTimer, toastTimer;
const lastRead = new Map();

function connect(person) {
  me = person;
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = new WebSocket(`ws://${location.host}/live/${me}`);
  socket.onmessage = (event) => {
    state = JSON.parse(event.data);
    if (!state.people.some((other) => other.id === me)) me = state.people[0].id;
    draw();
    followTheTurn();
  };
  socket.onclose = () => {
    $("tip").hidden = false;
    $("tip").textContent = t("stopped");
    setTimeout(() => connect(me), 2000);
  };
}

function draw() {
  const index = state.people.findIndex((person) => person.id === me);
  const next = state.people[(index + 1) % state.people.length];
  drawPeople();
  drawChats();
  drawTip();
  drawMessages($("messages"), state.chats[chat].messages, me, { say, press });
  if (showing !== chat + me) $("messages").scrollTop = $("messages").scrollHeight;
  showing = chat + me;
  $("text").placeholder = t("messageAs", { name: state.people[index].name });
  $("second-tab").href = `?as=${next.id}&follow=0`;
  $("second-tab").textContent = t("newTab", { name: next.name });
  document.body.dataset.person = state.people[index].name;
  address.searchParams.set("as", me);
  history.replaceState(null, "", address);
}

function drawPeople() {
  if (!$("people").children.length) {
    $("people").append(...state.people.map((person) => button("", person.name, () => connect(person.id))));
  }
  state.people.forEach((person, index) => {
    const node = $("people").children[index];
    node.setAttribute("aria-pressed", String(person.id === me));
    node.classList.toggle("to-move", Boolean(person.toMoveIn));
  });
}

function drawChats() {
  for (const tab of document.querySelectorAll("[data-chat]")) {
    const name = tab.dataset.chat;
    const newest = state.chats[name].messages.at(-1)?.key;
    if (name === chat || !lastRead.has(name + me)) lastRead.set(name + me, newest);
    tab.textContent = name === "private" ? t("privateChat", { name: state.chats[name].title }) : state.chats[name].title;
    tab.setAttribute("aria-pressed", String(name === chat));
    tab.classList.toggle("unread", lastRead.get(name + me) !== newest);
  }
}

function drawTip() {
  const messages = state.chats.group.messages;
  const firstButton = messages.findLast((message) => message.keyboard.length)?.keyboard[0][0].text;
  $("tip").hidden = Boolean(followed) || !firstButton;
  $("tip").textContent = messages.length > 1 ? t("tipJoin") : t("tipBegin", { button: firstButton });
}

// Acts only when the turn changes, so that you can still look at another person's screen.
function followTheTurn() {
  const movers = state.people.filter((person) => person.toMoveIn);
  const mover = movers.find((person) => person.toMoveIn === "group") ?? movers[0];
  const turn = mover && `${mover.id} ${mover.toMoveIn}`;
  if (!mover || turn === followed) return;
  followed = turn;
  drawTip();
  clearTimeout(followTimer);
  if (!$("follow").checked) return;
  followTimer = setTimeout(() => {
    chat = mover.toMoveIn;
    if (mover.id !== me) $("toast").textContent = "";
    connect(mover.id);
  }, FOLLOW_DELAY);
}

async function post(action, body) {
  try {
    const response = await fetch(`${action}/${me}`, { method: "POST", body: JSON.stringify(body) });
    return response.ok ? await response.json() : { text: await response.text() };
  } catch {
    return { text: t("stopped") };
  }
}

async function say(text) {
  $("messages").scrollTop = $("messages").scrollHeight;
  toast((await post("say", { chat, text })).text);
}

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

function openLink(url) {
  const payload = new URL(url).searchParams.get("start");
  openChat(payload ? "private" : "group");
  if (payload) say(`/start ${payload}`);
  else toast(t("alreadyInGroup"));
}

function openChat(name) {
  chat = name;
  if (state) draw();
}

function toast(text) {
  if (!text) return;
  $("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").textContent = ""), TOAST_TIME);
}

for (const tab of document.querySelectorAll("[data-chat]")) {
  tab.addEventListener("click", () => openChat(tab.dataset.chat));
}
$("follow").checked = address.searchParams.get("follow") !== "0";
$("follow").addEventListener("change", () => {
  address.searchParams.set("follow", Number($("follow").checked));
  history.replaceState(null, "", address);
  followed = "";
  if (state) followTheTurn();
});
$("theme").addEventListener("click", () => {
  const root = document.documentElement.dataset;
  const isDark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = isDark ? "light" : "dark";
});
setUpComposer({
  say,
  commands: () => (state?.chats[chat].menu ?? []).map((entry) => ({
    ...entry,
    text: `/${entry.command}` + (chat === "group" ? `@${state.bot}` : ""),
  })),
});
connect(me);
