// Draws messages.
import { button, element } from "./dom.js";
import { drawText } from "./spans.js";
import { t } from "./texts.js";

// Keeps the nodes of unchanged messages, so that an edit elsewhere disturbs no focus or tap.
export function drawMessages(list, messages, me, actions) {
  const wasAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 80;
  const hadFocus = list.contains(document.activeElement);
  const focusedKey = document.activeElement.closest(".message")?.dataset.key;
  const old = new Map([...list.children].map((node) => [node.drawnFrom, node]));
  const nodes = messages.map((message) => {
    const drawnFrom = JSON.stringify([message, me]);
    return old.get(drawnFrom) ?? Object.assign(drawMessage(message, me, actions), { drawnFrom });
  });
  const hasNewLast = nodes.at(-1)?.dataset.key !== list.lastElementChild?.dataset.key;

  for (const node of old.values()) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, index) => {
    if (list.children[index] !== node) list.insertBefore(node, list.children[index] ?? null);
  });
  if (!nodes.length) list.append(element("div", "empty", button("", t("startBot"), () => actions.say("/start"))));

  if (wasAtEnd || hasNewLast) list.scrollTop = list.scrollHeight;
  if (hadFocus && !list.contains(document.activeElement)) {
    const same = nodes.find((node) => node.dataset.key === focusedKey);
    const withKeys = [same, ...nodes.toReversed()].filter((node) => node?.querySelector(".row"));
    const target = withKeys.find((node) => node === same || node.matches(".ephemeral")) ?? withKeys[0];
    (target?.querySelector(".row button") ?? list).focus({ preventScroll: true });
  }
}

function drawMessage(message, me, actions) {
  const isOwn = message.senderId === me;
  const time = new Date(message.date * 1000).toTimeString().slice(0, 5);
  const bubble = element("div", "bubble");
  if (!isOwn) bubble.append(element("div", "sender", message.sender));
  if (message.file) bubble.append(element("div", "", drawFile(message, me)));
  bubble.append(
    drawText(message, actions.say),
    element("div", "footer", message.ephemeral ? `👁 ${t("onlyYou")} · ${time}` : time),
  );
  const rows = message.keyboard.map((row) =>
    element("div", "row", ...row.map((key) =>
      button(key.style ?? "", key.text, (node) => actions.press(message, key, node)))),
  );
  const node = element("article", "message", bubble, ...rows);
  node.classList.toggle("own", isOwn);
  node.classList.toggle("ephemeral", message.ephemeral);
  node.dataset.key = message.key;
  return node;
}

function drawFile(message, me) {
  const link = element("a", "", `📄 ${message.file}`);
  link.href = `file/${me}/${message.key}`;
  link.download = message.file;
  return link;
}
