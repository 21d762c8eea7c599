// Runs in the card table's page, and lists the controls that a finger could not use.

const CORNERS = [
  [0.5, 0.5],
  [0.2, 0.2],
  [0.8, 0.2],
  [0.2, 0.8],
  [0.8, 0.8],
];
// Cards overlap by design, so a card needs only its index free.
const INDEX = [[0.2, 0.25]];

function faultsOf(control) {
  if (control.closest(".scrolls, #home")) control.scrollIntoView({ block: "center" });
  const { left, right, top, bottom, width, height } = control.getBoundingClientRect();
  const cover = (control.matches(".card") ? INDEX : CORNERS)
    .map(([x, y]) => document.elementFromPoint(left + x * width, top + y * height))
    .find((other) => other && !control.contains(other));
  // A name that was shortened to tell it from another must show whole.
  const isWholeName = control.matches(".name") && !control.textContent.includes("…");
  const mayBeCut = isWholeName || control.matches(".card, #stock, #elsewhere, input");
  const isCut =
    control.scrollWidth > control.clientWidth || control.scrollHeight > control.clientHeight + 1;
  return [
    (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) && "is off",
    cover && `is under ${cover.id || cover.getAttribute("class")}`,
    isCut && !mayBeCut && "is cut",
  ].filter(Boolean);
}

// biome-ignore lint/correctness/noUnusedVariables: the test calls it
function findFaults() {
  for (const motion of document.getAnimations()) motion.cancel();
  const uppermost = document.querySelector("#backdrop:not([hidden])") ?? document.body;
  const faults = [...uppermost.querySelectorAll("button, input, .seat .name")]
    .filter(
      (control) => control.getClientRects().length && !control.matches(".has-result #table *"),
    )
    .flatMap((control) => {
      const name = control.id || control.dataset.key || control.textContent;
      return faultsOf(control).map((fault) => `${name} ${fault}`);
    });
  return document.body.scrollWidth > innerWidth ? [...faults, "it scrolls sideways"] : faults;
}
