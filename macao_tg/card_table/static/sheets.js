// The dialogs: naming a suit or rank, the menu, the rules, and confirmations.

/** @import { Actions, Question, View } from "./types.js" */

import { suitIcon } from "./cards.js";
import { button, byId, element } from "./dom.js";
import { preference, setPreference } from "./preferences.js";
import { setBackButton } from "./telegram.js";
import { isSuit, text, withCards } from "./texts.js";

const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
sheet.onclose = () => sheet.open || setBackButton(null);
sheet.onclick = (event) => {
  if (event.target === sheet) closeSheet();
};

/** @param {string} [kind] Close it only if it is of this kind. */
export function closeSheet(kind) {
  if (!kind || sheet.className === kind) sheet.close();
}

/**
 * @param {string[]} moves They differ only in what follows the "=".
 * @param {string} hint
 * @param {Actions} actions
 */
export function openChoice(moves, hint, actions) {
  const choices = moves.map((move) => move.split("=")[1]);
  const buttons = choices.map((choice, index) => {
    const label = isSuit(choice)
      ? [suitIcon(choice), element("small", "", text(choice))]
      : [choice];
    const look = moves[index] === hint ? "choice hinted" : "choice";
    return closing(look, () => actions.move(moves[index]), ...label);
  });
  const title = text(isSuit(choices[0]) ? "nameSuit" : "askRank");
  open("choosing", title, element("div", "choices", ...buttons));
}

/**
 * @param {View} view
 * @param {Actions} actions
 */
export function openMenu(view, actions) {
  const log = view.game?.log ?? [];
  open(
    "menu",
    text("menu"),
    element("p", "setup", view.setup),
    button("row", () => openRules(actions), `📖 ${text("rules")}`),
    toggle("fourColours", ...["S", "H", "D", "C"].map(suitIcon)),
    toggle("vibration"),
    ...waysOut(view, actions),
    log.length > 0 && element("h3", "", text("lastMoves")),
    list(log),
  );
}

/** @param {string[]} tips */
export function openTips(tips) {
  open("tips", text("tips"), list(tips.map((tip) => tip.replace("💡 ", ""))));
}

/** @param {string[]} lines */
function list(lines) {
  return element("ul", "lines", ...lines.map((line) => element("li", "", ...withCards(line))));
}

/** @param {Actions} actions */
async function openRules(actions) {
  const { pages } = await actions.ask("rules");
  if (!pages) return;
  const sections = pages.flatMap(({ title, lines }) => [element("h3", "", title), list(lines)]);
  open("rules", text("rules"), ...sections);
}

/**
 * @param {View} view
 * @param {Actions} actions
 */
function waysOut(view, actions) {
  const turn = view.game?.turn;
  if (!turn || !view.game?.hand.length) return [];
  const [stop, leave] = ["stop", "leave"].map((type) => () => actions.ask(type));
  if (view.isSolo) return [confirmed("stop", "stopWarning", "confirmStop", stop)];
  const away = confirmed("away", "awayWarning", "away", () => actions.ask("away"));
  return [
    !view.seats[view.me].isAway && away,
    turn.hasVoted
      ? closing("row", () => actions.ask("playOn"), text("playOn"))
      : closing("row", stop, text("vote")),
    confirmed("leave", "leaveWarning", "confirmLeave", leave),
  ];
}

/**
 * A row that asks before it acts.
 * @param {string} label
 * @param {string} warning
 * @param {string} yes
 * @param {() => unknown} act
 */
function confirmed(label, warning, yes, act) {
  const question = { text: text(warning), yes: text(yes) };
  const look = label === "away" ? "primary" : "danger";
  return button("row", () => openQuestion(text(label), question, act, look), text(label));
}

/**
 * @param {string} title
 * @param {Question} question
 * @param {() => unknown} act
 */
export function openQuestion(title, question, act, look = "danger") {
  const no = button("button", () => closeSheet(), text("cancel"));
  const buttons = element("div", "buttons", no, closing(`button ${look}`, act, question.yes));
  open("confirming", title, element("p", "", question.text), buttons);
}

/**
 * @param {"fourColours" | "vibration"} name
 * @param {...Node} sample
 */
function toggle(name, ...sample) {
  const input = Object.assign(element("input", ""), {
    type: "checkbox",
    checked: preference(name),
  });
  input.setAttribute("role", "switch");
  input.onchange = () => setPreference(name, input.checked);
  return element("label", "row", text(name), element("span", "sample", ...sample), input);
}

/**
 * @param {string} className
 * @param {() => unknown} act
 * @param {...(Node | string)} label
 */
function closing(className, act, ...label) {
  const onClick = () => {
    closeSheet();
    act();
  };
  return button(className, onClick, ...label);
}

/**
 * @param {string} kind
 * @param {string} title
 * @param {...(Node | false)} content
 */
function open(kind, title, ...content) {
  const heading = Object.assign(element("h2", "", title), { id: "sheet-title", tabIndex: -1 });
  const shut = button("round", () => closeSheet(), "✕");
  shut.setAttribute("aria-label", text("close"));
  const body = element("div", "scrolls", ...content);
  sheet.className = kind;
  sheet.replaceChildren(element("header", "", heading, shut), body);
  if (!sheet.open) sheet.showModal();
  heading.focus();
  setBackButton(() => closeSheet());
}
