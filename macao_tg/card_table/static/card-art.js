// The shapes on the cards, as SVG path data. A card is 100 wide and 140 high.

/**
 * @typedef {object} Shape
 * @property {string} paint A colour: the end of a `paint-` class in cards.css.
 * @property {string} path
 * @property {number} [width] Makes it a line this wide. Without it, the path is filled.
 * @property {string} [dashes]
 * @property {string} [transform]
 */

/** @type {(paint: string, path: string) => Shape} */
const fill = (paint, path) => ({ paint, path });

/** @type {(paint: string, width: number, path: string) => Shape} */
const line = (paint, width, path) => ({ paint, path, width });

/** @type {(...shapes: Shape[]) => Shape[]} */
const mirrored = (...shapes) =>
  shapes.flatMap((shape) => [shape, { ...shape, transform: "scale(-1 1)" }]);

/** @type {(x: number, y: number, r: number) => string} */
const disc = (x, y, r) => `M${x} ${y - r}a${r} ${r} 0 0 1 0 ${2 * r}a${r} ${r} 0 0 1 0 ${-2 * r}z`;

/** @type {(x: number, y: number, r: number) => string} */
const lozenge = (x, y, r) => `M${x} ${y - r}l${r} ${r} ${-r} ${r} ${-r} ${-r}z`;

/** @type {(paint: string, heart: string, x: number, y: number, r: number) => Shape[]} */
function flower(paint, heart, x, y, r) {
  const petals = [0, 1, 2, 3, 4].map((petal) => {
    const angle = (petal * 2 * Math.PI) / 5;
    return disc(x + 0.56 * r * Math.sin(angle), y - 0.56 * r * Math.cos(angle), 0.46 * r);
  });
  return [fill(paint, petals.join("")), fill(heart, disc(x, y, 0.32 * r))];
}

/**
 * A square for each `mark` in a chart. The chart is the top left quarter of a pattern whose
 * middle, its last cell, is at 0, 0.
 * @type {(chart: string[], mark: string, cell: number) => string}
 */
function stitches(chart, mark, cell) {
  const side = cell - 0.4;
  let path = "";
  chart.forEach((row, top) => {
    [...row].forEach((found, left) => {
      if (found !== mark) return;
      const across = (row.length - 1 - left) * cell;
      const down = (chart.length - 1 - top) * cell;
      for (const x of new Set([-across, across])) {
        for (const y of new Set([-down, down])) {
          path += `M${x - side / 2} ${y - side / 2}h${side}v${side}h${-side}z`;
        }
      }
    });
  });
  return path;
}

/** @type {(inset: number, r: number) => string} */
function cardOutline(inset, r) {
  const [wide, high, arc] = [100 - 2 * (inset + r), 140 - 2 * (inset + r), `a${r} ${r} 0 0 1`];
  return `M${inset + r} ${inset}h${wide}${arc} ${r} ${r}v${high}${arc} ${-r} ${r}
    h${-wide}${arc} ${-r} ${-r}v${-high}${arc} ${r} ${-r}z`;
}

export const PAPER = [fill("paper", cardOutline(0, 8)), line("edge", 0.8, cardOutline(0.4, 7.6))];

/**
 * The middle lines of the indices, 18 wide and 25 high.
 * @type {Record<string, string>}
 */
export const RANKS = {
  2: "M1 6.5C1.5 -2 17 -2.3 17 7c0 6 -8 10.5 -16 18h16.5",
  3: "M1.5 0h14.5l-8 9.5c12.5 -0.5 12.5 15.8 0.5 15.8q-5.5 0 -8 -4",
  4: "M13.5 25V0L-0.5 18h19",
  5: "M16 0H3.5L2 11.5C9 6.5 17.5 10 17.5 17c0 9.3 -12.5 10.5 -16.5 4.7",
  6: `M12.5 0Q3 7 1 15${disc(9, 17, 8.2)}`,
  7: "M0.5 0h17L6 25",
  8: "M9 -0.2a7 5.8 0 0 1 0 11.6a7 5.8 0 0 1 0 -11.6M9 11.4a8.4 6.9 0 0 1 0 13.8a8.4 6.9 0 0 1 0 -13.8",
  9: `M5.5 25Q15 18 17 10${disc(9, 8, 8.2)}`,
  10: "M-3 2.5L0.5 -0.2v25.4M8 6a5.9 6.2 0 0 1 11.8 0v13a5.9 6.2 0 0 1 -11.8 0z",
  J: "M7 0h8.5v17.5c0 10 -14 10 -14.5 1",
  Q: "M0 9a9 9.2 0 0 1 18 0v6.5a9 9.2 0 0 1 -18 0zM10.5 17l8.5 9.5",
  K: "M1.5 0v25M16.5 0L2 15.5M7.5 10.5L17.5 25",
  A: "M-0.5 25L9 0l9.5 25M3 18h12",
};

export const STAR = `M0 -14l4.1 8.7 9.5 1.2 -7 6.6 1.8 9.4 -8.4 -4.6
  -8.4 4.6 1.8 -9.4 -7 -6.6 9.5 -1.2z`;

/**
 * Each suit, 100 across with its middle at 0, 0, and a seam that runs inside its edge.
 * @type {Record<string, {outline: string, seam: string}>}
 */
export const SUITS = {
  S: {
    outline: `M0 -50C14 -30 46 -15 46 11C46 35 17 41 5 24Q7 41 18 50H-18Q-7 41 -5 24
      C-17 41 -46 35 -46 11C-46 -15 -14 -30 0 -50z`,
    seam: `M0 -36C16 -19 37 -8 37 11C37 29 14 31 0 7C-14 31 -37 29 -37 11C-37 -8 -16 -19 0 -36`,
  },
  H: {
    outline: `M0 47C-14 28 -49 9 -49 -19C-49 -49 -11 -55 0 -27C11 -55 49 -49 49 -19
      C49 9 14 28 0 47z`,
    seam: `M0 33C-16 16 -40 2 -40 -19C-40 -42 -12 -44 0 -10C12 -44 40 -42 40 -19C40 2 16 16 0 33`,
  },
  D: {
    outline: "M0 -50Q18 -22 42 0Q18 22 0 50Q-18 22 -42 0Q-18 -22 0 -50z",
    seam: "M0 -35Q13 -16 29 0Q13 16 0 35Q-13 16 -29 0Q-13 -16 0 -35",
  },
  C: {
    outline: `${disc(0, -26, 23)}${disc(-26, 12, 23)}${disc(26, 12, 23)}${disc(0, 2, 14)}
      M4 10Q5 40 18 50H-18Q-5 40 -4 10z`,
    seam: `M0 2L-11 -16A14.7 14.7 0 1 1 11 -16zL22 -2A14.7 14.7 0 1 1 13 19z
      L-13 19A14.7 14.7 0 1 1 -22 -2z`,
  },
};

/** What stands round an Ace's suit, with its middle at 0, 0. */
export const WREATH = [
  ...[0, 45].map((turn) => ({ ...fill("tint", "M-27 -27h54v54h-54z"), transform: `rotate(${turn})` })),
  ...[0, 45, 90, 135, 180, 225, 270, 315].flatMap((turn) => [
    { ...fill("suit", lozenge(0, -34, 4.2)), transform: `rotate(${turn})` },
    { ...fill("gold", disc(0, -33.5, 2.2)), transform: `rotate(${turn + 22.5})` },
  ]),
  fill("paper", disc(0, 0, 26)),
  line("gold", 1.6, disc(0, 0, 26)),
];

/** The ground of a portrait, which leaves the index clear. */
export const PANEL = fill("tint", "M39 4H96V136H4V72q0 -4 4 -4H29q6 0 6 -6V8q0 -4 4 -4z");

/** The white margin, drawn over a portrait to trim it. */
export const FRAME = line("paper", 3.6, cardOutline(2.7, 6));

// In a portrait, x is measured from the middle of the face, and y from the top of the card.

const HEAD = [
  fill("skin", "M-7 80h14v17l-7 8 -7 -8z"),
  fill("shade", "M-7 80h14v10q-7 5 -14 0z"),
  fill("skin", `M-17 48h34v23a17 18 0 0 1 -34 0z${disc(-17.5, 67, 3.6)}${disc(17.5, 67, 3.6)}`),
  fill("blush", disc(-10.5, 73, 3.6) + disc(10.5, 73, 3.6)),
  line("blush", 1.6, "M-2 72q2 2 4 0"),
];
const EYES = fill("ink", disc(-7, 65.5, 2.1) + disc(7, 65.5, 2.1));

/** A shepherd lad in a tall căciulă and a sheepskin waistcoat, with his flute. */
const JACK = [
  fill("paper", "M-7 94C-26 97 -34 104 -34 120v18h67v-18C33 104 26 97 7 94z"),
  fill("hair", "M-19 50h38q5 9 1 16h-40q-4 -7 1 -16z"),
  ...HEAD,
  EYES,
  ...mirrored(
    fill("cloth", "M9 94l15 5q-1 14 4 21v18H7q5 -22 2 -44z"),
    line("cream", 4, "M10 96q2 20 -1 40"),
    fill("gold", lozenge(19, 112, 3) + lozenge(19, 120, 3) + lozenge(19, 128, 3)),
    line("suit", 1.4, "M6 96L0 104l3 9"),
  ),
  fill("hair", "M-17 52h34v9q-5 -1 -7 -5q-10 6 -21 1q-2 4 -6 5z"),
  line("ink", 1.7, "M-5 78.5q5.5 4.5 11 -1"),
  fill("gold", "M14 47C13 33 18 22 27 17C30 29 25 41 14 47z"),
  fill("ink", "M-21 50C-22 32 -15 11 -2 10C11 9 19 30 21 49q0 4 -4 4Q0 51 -17 55q-4 0 -4 -5z"),
  line("wool", 1.3, `M-6 20q2 3 4 0M3 23q2 3 4 0M-12 29q2 3 4 0M-3 30q2 3 4 0M6 33q2 3 4 0
    M-15 39q2 3 4 0M-6 38q2 3 4 0M2 42q2 3 4 0M-11 47q2 3 4 0`),
  ...flower("cloth", "gold", 16, 45, 6),
  line("bronze", 6, "M-51 78L-43 136"),
  line("hair", 2.2, "M-50 86h0M-49 93h0M-48 100h0M-47 107h0"),
  fill("skin", disc(-44.5, 121, 6.5)),
];

/** A queen in a crown of flowers, an embroidered ie and a necklace of coins. */
const QUEEN = [
  fill("hair", "M-23 58a23 25 0 0 1 46 0q2 20 -7 30h-32q-9 -10 -7 -30z"),
  fill("paper", "M-7 95C-26 97 -35 106 -35 122v16h68v-16C33 106 26 97 7 95z"),
  ...HEAD,
  ...mirrored(
    fill("hair", "M0 44v4Q5 59 18 62l2 -18z"),
    line("cloth", 5, "M22 102q6 3 8.5 9"),
    fill("cloth", lozenge(28, 120, 3) + lozenge(28, 127, 3) + lozenge(28, 134, 3)),
    fill("hair", disc(19, 86, 5.5) + disc(19, 94, 5.2) + disc(18.5, 102, 4.8) + disc(18, 109, 4.2)),
    fill("hair", "M18 113q7 8 0 14q-7 -6 0 -14z"),
    line("cloth", 3, "M15 114h6"),
    line("ink", 1.6, "M4 65.5q3.5 3.5 7.5 0l1.2 -1.2"),
    fill("gold", disc(18, 74, 2.6) + disc(5.5, 104.5, 2.8) + disc(10, 100, 2.6)),
  ),
  fill("gold", disc(0, 106.5, 3)),
  fill("cloth", lozenge(0, 118, 6) + lozenge(0, 130, 6)),
  fill("paper", lozenge(0, 118, 2.2) + lozenge(0, 130, 2.2)),
  fill("poppy", "M-5 79q3 -3 5 -1q2 -2 5 1q-5 6.5 -10 0z"),
  fill("gold", "M-14 36l-2 -16 9 6L0 14l7 12 9 -6 -2 16z"),
  ...mirrored(fill("leaf", "M17 42q0 -11 10 -12q2 10 -10 12zM21 54q8 2 7 11q-8 -3 -7 -11z")),
  ...flower("cloth", "gold", -21, 50, 7),
  ...flower("cloth", "gold", 21, 50, 7),
  ...flower("paper", "gold", -12.5, 41, 7.5),
  ...flower("paper", "gold", 12.5, 41, 7.5),
  ...flower("cloth", "gold", 0, 37, 9),
  line("leaf", 2, "M-47 92V136"),
  fill("leaf", "M-47 113q-11 -2 -10 -12q10 2 10 12zM-47 109q10 -2 9 -11q-9 2 -9 11z"),
  fill("cloth", "M-56 77l5.5 4 3.5 -7 3.5 7 5.5 -4v9a9 9 0 0 1 -18 0z"),
  fill("skin", disc(-46, 122, 6)),
];

/** A voivode with a crown, a long moustache, a fur collar and a mace. */
const KING = [
  fill("cloth", "M-7 92C-28 94 -37 104 -37 120v18h70v-18C33 104 28 94 7 92z"),
  ...mirrored(fill("ink", `M0 46h20l5 34H0z${disc(21, 81, 6.5)}`)),
  fill("gold", "M-7 96h14v42h-14z"),
  ...mirrored(
    fill("paper", "M6 88l20 5q9 4 5 12Q22 118 4 120z"),
    fill("ink", "M23 98q3 5 0 6q-3 -1 0 -6zM14 106q3 5 0 6q-3 -1 0 -6z"),
    line("gold", 2, "M7 125h10M7 131h10"),
  ),
  fill("gold", "M-6 96h12v26h-12z"),
  ...HEAD,
  EYES,
  fill("suit", lozenge(0, 113, 3.5) + lozenge(0, 128, 3.5)),
  ...mirrored(
    line("ink", 2.4, "M3.5 60.5q4 -3 8.5 -0.5"),
    fill("ink", "M-0.2 75C6 70 10 80 19 74C19 84 6 85 -0.2 79z"),
  ),
  fill("gold", "M-20 52L-26 22l14 13L0 15l12 20 14 -13 -6 30z"),
  fill("shade", "M0 15l12 20 14 -13 -6 30H0z"),
  fill("gold", disc(-25, 21, 3.2) + disc(0, 14, 3.6) + disc(25, 21, 3.2)),
  line("cloth", 7, "M-18 51h36"),
  fill("paper", disc(-12, 51, 1.8) + disc(0, 51, 1.8) + disc(12, 51, 1.8)),
  fill("suit", lozenge(0, 37, 5)),
  line("bronze", 4, "M-47 92V136"),
  fill("bronze", `${lozenge(-47, 86, 12)}M-55 78h16v16h-16z`),
  fill("gold", disc(-47, 86, 8)),
  fill("suit", lozenge(-47, 86, 3.5)),
  fill("skin", disc(-46.5, 121, 6.5)),
];

/** @type {Record<string, Shape[]>} */
export const COURTS = { J: JACK, Q: QUEEN, K: KING };

export const JESTER = [
  fill("cloth", "M0 94C-26 97 -34 104 -34 120v18H0z"),
  fill("gold", "M0 94C26 97 33 104 33 120v18H0z"),
  ...HEAD,
  fill("paper", "M-8 91L-29 104l14 2 -2 14 11 -8L0 124l6 -12 11 8 -2 -14 14 -2L8 91Q0 98 -8 91z"),
  fill("gold", disc(-17, 121, 3) + disc(-29, 105, 3)),
  fill("cloth", disc(17, 121, 3) + disc(27, 105, 3)),
  fill("ink", disc(-7, 65.5, 2.1)),
  line("ink", 1.7, "M4 66q3.5 -3.5 7 0"),
  fill("wine", "M-9 76q9 3 18 0a9 9 0 0 1 -18 0z"),
  fill("paper", "M-7.5 77.2q7.5 2.3 15 0l-0.8 2.5q-6.7 2 -13.4 0z"),
  fill("poppy", disc(0, 71.5, 3)),
  fill("suit", "M-11 46C-13 30 -7 16 8 13C3 22 13 32 11 46z"),
  fill("cloth", "M1 54C0 30 -22 18 -26 43C-20 39 -17 46 -18 55z"),
  fill("gold", "M0 54C0 30 22 18 26 43C20 39 17 46 18 55z"),
  line("paper", 5, "M-17 56q17 -6 34 0"),
  fill("gold", disc(-25.5, 46, 3.6) + disc(10, 13, 3.6)),
  fill("cloth", disc(25.5, 46, 3.6)),
  fill("gold", disc(-46, 82, 6)),
  fill("cloth", disc(-50, 101, 6)),
  fill("paper", disc(-47, 121, 6)),
];

const BACK_CHART = [
  "x.x.x.x.x.",
  ".x.x.x.x.x",
  "..........",
  "..o......x",
  ".o.o....x.",
  "..o....x..",
  "......x..o",
  ".....x....",
  "....x.x...",
  "...x..xx..",
  "..x...xxx.",
  ".x.xxx.xx.",
  "x...xxx.x.",
  ".....xxx..",
  "o.o......o",
];

export const BACK = [
  fill("wine", cardOutline(5.5, 4)),
  { ...fill("cream", stitches(BACK_CHART, "x", 4.25)), transform: "translate(50 70)" },
  { ...fill("gold", stitches(BACK_CHART, "o", 4.25)), transform: "translate(50 70)" },
];
