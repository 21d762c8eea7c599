// A finished game, move by move with every hand open, and the moments where we could do better.

/** @import { Actions, Moment, Review } from "./types.js" */

import { cardBack, cardFace } from "./cards.js";
import { chanceChart } from "./chart.js";
import { button, element } from "./dom.js";
import { closeSheet, open } from "./sheets.js";
import { spokenName, text, withCards } from "./texts.js";

const ASK_MILLISECONDS = 600;
const STEP_MILLISECONDS = 900;

/** @param {HTMLElement} part */
const isShown = (part) => part.offsetParent !== null;

/** @param {Actions} actions */
export async function openReview(actions) {
  const body = element("div", "");
  open("review", text("review"), body);
  while (isShown(body)) {
    const { review, progress } = await actions.ask("review");
    if (review) return show(body, review);
    if (!progress) return closeSheet("review");
    const status = element("p", "setup", progress);
    status.setAttribute("role", "status");
    body.replaceChildren(status);
    await new Promise((resolve) => setTimeout(resolve, ASK_MILLISECONDS));
  }
}

/**
 * @param {HTMLElement} body
 * @param {Review} review
 */
function show(body, review) {
  const last = review.steps.length - 1;
  const [chart, moment, position] = ["race", "moment", ""].map((look) => element("div", look));
  const slider = Object.assign(element("input", ""), { type: "range", max: `${last}` });
  let timer = 0;

  /**
   * @param {number} step
   * @param {boolean} [isGuessing] The other hands are then hidden, as they were in the game.
   */
  function draw(step, isGuessing = false) {
    slider.value = String(step);
    const drawn = chanceChart(review, slider.valueAsNumber);
    drawn.setAttribute("aria-label", text("chances"));
    chart.replaceChildren(drawn);
    position.replaceChildren(...positionAt(review, slider.valueAsNumber, isGuessing));
    moment.replaceChildren();
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
    play.textContent = "▶\ufe0e";
  }

  /** @param {number} step */
  function goTo(step) {
    pause();
    draw(step);
  }

  function playOrPause() {
    if (timer) return pause();
    if (slider.valueAsNumber === last) draw(0);
    play.textContent = "❚❚";
    timer = window.setInterval(() => {
      draw(slider.valueAsNumber + 1);
      if (slider.valueAsNumber === last || !isShown(body)) pause();
    }, STEP_MILLISECONDS);
  }

  /** @param {Moment} asked */
  function ask(asked) {
    const tell = (verdict = "") => {
      draw(asked.step);
      moment.append(...[verdict, ...asked.lines].filter(Boolean).map(sentence));
    };
    const choices = asked.choices.map(({ label, isBetter }) =>
      button("button", () => tell(text(isBetter ? "foundIt" : "notThat")), ...withCards(label)),
    );
    pause();
    draw(asked.step, true);
    const giveUp = button("button primary", () => tell(), text("showMe"));
    moment.append(sentence(text("findIt")), element("div", "guesses", ...choices, giveUp));
  }

  const play = control("playThrough", "▶\ufe0e", playOrPause);
  const back = control("earlier", "‹", () => goTo(slider.valueAsNumber - 1));
  const on = control("later", "›", () => goTo(slider.valueAsNumber + 1));
  slider.oninput = () => goTo(slider.valueAsNumber);
  slider.setAttribute("aria-label", text("lastMoves"));
  const moments = review.moments.map((each) => button("button", () => ask(each), each.title));
  body.replaceChildren(
    chart,
    element("p", "setup", review.summary),
    ...(moments.length ? [element("div", "buttons", ...moments)] : []),
    element("div", "stepper", back, play, on, slider),
    moment,
    position,
  );
  draw(0);
}

/**
 * @param {Review} review
 * @param {number} step
 * @param {boolean} isGuessing
 */
function positionAt({ steps, names, me }, step, isGuessing) {
  const { hands, turn, lines } = steps[step];
  const rows = hands.map((hand, seat) => {
    const [cards, isOpen] = [hand.split(" ").filter(Boolean), seat === me || !isGuessing];
    const faces = element("div", "held", ...cards.map(isOpen ? cardFace : cardBack));
    faces.setAttribute("role", "img");
    faces.setAttribute("aria-label", isOpen ? cards.map(spokenName).join(", ") : `${cards.length}`);
    return element("li", seat === turn ? "moves" : "", element("bdi", "", names[seat]), faces);
  });
  return [...lines.map(sentence), element("ol", "hands", ...rows)];
}

/** @param {string} words */
function sentence(words) {
  return element("p", "", ...withCards(words));
}

/**
 * @param {string} name
 * @param {string} sign
 * @param {() => unknown} act
 */
function control(name, sign, act) {
  const made = button("round repeats", act, sign);
  made.setAttribute("aria-label", text(name));
  return made;
}
