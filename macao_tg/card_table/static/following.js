// Which other game needs us. Telegram may raise this window when a newer game's button is tapped.

/** @import { Listed } from "./types.js" */

/** @type {Set<string> | null} */
let known = null;

/** We have chosen where to be, so the games as they now stand are no news. */
export function forgetCalls() {
  known = null;
}

/**
 * A game calls when it is new to this page, and each time that its turn comes to us.
 * @param {Listed[]} games
 * @param {number | undefined} here
 */
export function newCall(games, here) {
  const callsOf = (/** @type {Listed} */ { tableId, turn }) =>
    turn === null ? [`${tableId}`] : [`${tableId}`, `${tableId} ${turn}`];
  const before = known;
  known = new Set(games.flatMap(callsOf));
  const isNews = (/** @type {string} */ call) => before !== null && !before.has(call);
  return games.find((game) => game.tableId !== here && callsOf(game).some(isNews)) ?? null;
}
