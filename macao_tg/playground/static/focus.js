// Keeps the keyboard's focus where it was when a message is edited, and so drawn anew.
import { $ } from "./dom.js";

const list = $("messages");

/**
 * Call this before drawing, and what it returns afterwards.
 * @returns {() => void}
 */
export function noteFocus() {
  const focused = document.activeElement;
  const before = focused.closest("#messages > *");
  return () => {
    if (!before || focused.isConnected) return;
    const messages = [...list.children];
    const after = messages.find((node) => node.dataset.key === before.dataset.key);
    // Failing that a message takes it, and no button: a second Enter must not play some other card.
    const target = (after && counterpart(focused, before, after))
      ?? after
      ?? messages.findLast((node) => node.querySelector(".row"))
      ?? list;
    target.focus({ preventScroll: true });
  };
}

/**
 * The control that does the same, or is the same switch in its other position, or reads the same.
 * @param {Element} focused
 * @param {Element} before
 * @param {Element} after
 * @returns {HTMLElement | undefined}
 */
function counterpart(focused, before, after) {
  const [old, controls] = [before, after].map((message) => [...message.querySelectorAll("button, a")]);
  if (!old.includes(focused)) return undefined;
  const inItsPlace = controls[old.indexOf(focused)];
  return controls.find((control) => control.value && control.value === focused.value)
    ?? (inItsPlace && sharesWord(inItsPlace, focused) ? inItsPlace : undefined)
    ?? controls.find((control) => control.textContent === focused.textContent);
}

/**
 * @param {Element} one
 * @param {Element} other
 */
function sharesWord(one, other) {
  return (one.textContent.match(/\p{L}{3,}/gu) ?? []).some((word) => other.textContent.includes(word));
}
