// A replay's score sheets, each leading to the table that it scored.

import { h } from "../page/dom.js";
import { namesIn } from "../page/words.js";

/**
 * Oldest first.
 * @param {Source} source
 * @param {GameLook} look
 * @returns {{sheet: Element, end: Stop}[]}
 */
export function roundsIn({ view, record: { entries } }, look) {
  const sheets = view.table ? look.sheets({ view, names: namesIn(view) }).reverse() : [];
  return entries
    .filter(({ events }) => events.some(({ type }) => type === "round_scored"))
    .map(({ seq, events }, round) => ({
      sheet: sheets[round],
      end: { at: seq, beforeDeal: events.some(({ type }) => type === "dealt") },
    }))
    .filter(({ sheet }) => sheet);
}

/** @param {ReturnType<roundsIn>} rounds @param {(end: Stop, label: string) => Element} link */
export function linkedSheets(rounds, link) {
  return rounds.map(({ sheet, end }, round) => h("div", { class: "round-sheet" },
    sheet, link(end, `See round ${round + 1}'s last table`)));
}
