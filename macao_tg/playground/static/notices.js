// The bot's answer to a tap: a toast, or an alert that waits to be closed.
import { $ } from "./dom.js";

const TOAST_TIME = 3000;
const READING_TIME = 1500;

let timer = 0;
let shownAt = 0;

/** @param {string} text */
export function showToast(text) {
  $("toast").textContent = text;
  shownAt = performance.now();
  clearTimeout(timer);
  timer = setTimeout(() => ($("toast").textContent = ""), TOAST_TIME);
}

/** @param {string} text */
export function showAlert(text) {
  $("alert").querySelector("p").textContent = text;
  $("alert").showModal();
}

export function clearNotices() {
  $("toast").textContent = $("alert").querySelector("p").textContent = "";
  $("alert").close();
}

/** @returns {boolean} */
export function isNoticeBeingRead() {
  return $("alert").open || ($("toast").textContent !== "" && performance.now() - shownAt < READING_TIME);
}
