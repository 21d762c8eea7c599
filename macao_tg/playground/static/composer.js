// The message box and its command menu.
import { button, element } from "./dom.js";

const text = document.getElementById("text");
const menu = document.getElementById("menu");
const menuButton = document.getElementById("menu-button");

export function setUpComposer({ commands, say }) {
  function showMenu(prefix) {
    const matching = prefix === null ? [] : commands().filter((entry) => entry.text.startsWith(prefix));
    menu.replaceChildren(...matching.map((entry) => {
      const node = button("", `/${entry.command}`, () => send(entry.text));
      node.append(element("span", "", entry.description));
      return node;
    }));
    menu.hidden = !matching.length;
    menuButton.setAttribute("aria-expanded", String(!menu.hidden));
  }

  function send(message) {
    if (menu.contains(document.activeElement)) menuButton.focus();
    showMenu(null);
    text.value = "";
    if (message.trim()) say(message);
  }

  menuButton.addEventListener("click", () => {
    showMenu(menu.hidden ? "/" : null);
    menu.firstChild?.focus();
  });
  text.addEventListener("input", () => showMenu(text.value.startsWith("/") ? text.value : null));
  document.getElementById("composer").addEventListener("submit", (event) => {
    event.preventDefault();
    send(text.value);
  });
  document.addEventListener("keydown", (event) => {
    if (menu.hidden) return;
    const entries = [...menu.children];
    const at = entries.indexOf(document.activeElement);
    if (event.key === "Escape") {
      showMenu(null);
      text.focus();
    } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      entries.at(event.key === "ArrowDown" ? (at + 1) % entries.length : Math.max(at, 0) - 1).focus();
    }
  });
}
