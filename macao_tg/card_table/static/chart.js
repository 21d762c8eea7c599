// The charts: the month's race, and a review's chances.

/** @import { Race, Review } from "./types.js" */

import { element } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [320, 130, 34, 8];

/** @param {Race} race */
export function raceChart(race) {
  const all = race.lines.flatMap(({ totals }) => totals);
  const [low, high] = [Math.min(...all), Math.max(...all, 10)];
  const steps = race.lines[0].totals.length - 1;
  const x = (/** @type {number} */ step) => LEFT + ((WIDTH - LEFT - MARGIN) * step) / steps;
  const y = (/** @type {number} */ points) =>
    MARGIN + ((HEIGHT - 2 * MARGIN) * (high - points)) / (high - low);

  // The legend says in words how the race stands.
  const chart = shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT + 14}`, "aria-hidden": "true" });
  const levels = [0, ...[low, high].filter((level) => Math.abs(y(level) - y(0)) > 12)];
  for (const level of levels) {
    chart.append(
      shape("path", { class: level ? "level" : "level zero", d: `M${LEFT} ${y(level)}H${WIDTH}` }),
      shape("text", { x: LEFT - 5, y: y(level) + 4, "text-anchor": "end" }, String(level)),
    );
  }
  const [first, last] = race.days;
  chart.append(shape("text", { x: WIDTH, y: HEIGHT + 11, "text-anchor": "end" }, last));
  if (first !== last) chart.append(shape("text", { x: LEFT, y: HEIGHT + 11 }, first));
  const lines = race.lines.map(({ totals }, index) => {
    const line = shape("g", { class: `racer racer-${index}` });
    line.append(
      shape("polyline", { points: totals.map((total, step) => [x(step), y(total)]).join(" ") }),
      shape("circle", { cx: x(steps), cy: y(totals[steps]), r: 4 }),
    );
    return line;
  });
  chart.append(...lines.reverse());

  const legend = race.lines.map(({ name, points }, index) =>
    element("li", `racer-${index}`, element("bdi", "", name), " ", element("b", "", points)),
  );
  const title = element("h3", "", `📈 ${race.title}`);
  return element("figure", "race", title, chart, element("ol", "legend", ...legend));
}

/**
 * @param {Review} review
 * @param {number} step It is marked.
 */
export function chanceChart({ chances, moments, steps }, step) {
  const height = 0.55 * HEIGHT;
  const x = (/** @type {number} */ at) =>
    LEFT + ((WIDTH - LEFT - MARGIN) * at) / Math.max(1, steps.length - 1);
  const y = (/** @type {number} */ chance) => MARGIN + (height - 2 * MARGIN) * (1 - chance);
  const chart = shape("svg", { viewBox: `0 0 ${WIDTH} ${height}`, role: "img" });
  for (const level of [0, 0.5, 1]) {
    chart.append(
      shape("path", { class: "level", d: `M${LEFT} ${y(level)}H${WIDTH}` }),
      shape("text", { x: LEFT - 4, y: y(level) + 4, "text-anchor": "end" }, `${100 * level}%`),
    );
  }
  const line = shape("g", { class: "racer racer-1" });
  line.append(shape("polyline", { points: chances.map(([at, c]) => [x(at), y(c)]).join(" ") }));
  for (const [at, chance] of chances.filter(([at]) => moments.some((m) => m.step === at))) {
    line.append(shape("circle", { class: "racer racer-4", cx: x(at), cy: y(chance), r: 5 }));
  }
  chart.append(shape("path", { class: "level zero", d: `M${x(step)} 0V${height}` }), line);
  return chart;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes, words = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = words;
  return made;
}
