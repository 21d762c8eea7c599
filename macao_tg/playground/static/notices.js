// The bot's answer to a tap: a toast, or an alert that waits to be closed.
import { $, byId } from "./dom.js";

const TOAST_TIME = 3000;
const READING_TIME = 1500;

const dialog = byId("alert", HTMLDialogElement);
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
  $("alert-text").textContent = text;
  dialog.showModal();
}

export function clearNotices() {
  $("toast").textContent = $("alert-text").textContent = "";
  dialog.close();
}

/** @returns {boolean} */
export function isNoticeBeingRead() {
  return (
    dialog.open || ($("toast").textContent !== "" && performance.now() - shownAt < READING_TIME)
  );
}
