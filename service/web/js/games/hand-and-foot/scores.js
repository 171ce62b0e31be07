// Hand and Foot's score sheets, and its running score for the replay's chart.

import { h } from "../../page/dom.js";
import { nameTag } from "../../page/name-tag.js";
import { figure, sideName } from "../../page/words.js";
import { pointsOf } from "./melds.js";

/** @type {[Exclude<keyof Api<"SideSheet">, "seats" | "melds" | "cards_left">, string][]} */
const GAINS = [
  ["melded_points", "Cards melded"],
  ["book_bonus", "Books"],
  ["red_three_bonus", "Red threes"],
  ["going_out_bonus", "Going out"],
];

/** @type {Record<string, string>} */
const ENDINGS = { stock_empty: "the stock ran out", stalemate: "play stalled" };

/** Newest first. @param {Scene<HandAndFootTable>} scene */
export function sheets({ view, names }) {
  return view.table.rounds.map((round) => sheet(round, names)).reverse();
}

/**
 * A row for each side, since eight fit down a phone and not across it.
 * @param {ScoreSheet} round
 * @param {string[]} names
 */
function sheet({ round, reason, went_out: out, sides }, names) {
  const ending = out === null ? ENDINGS[reason] ?? "nobody went out" : `${names[out]} went out`;
  /** @param {string} label @param {number[]} points */
  const column = (label, points, kind = "part") => ({ label, points, kind });
  const columns = [
    ...GAINS.filter(([item]) => sides.some((side) => side[item]))
      .map(([item, label]) => column(label, sides.map((side) => side[item]))),
    column("Cards left", sides.map(({ penalty }) => -penalty)),
    column("This round", sides.map(({ total }) => total), "sum"),
    ...(round > 1 ? [column("Score so far", sides.map(({ score }) => score), "sum")] : []),
  ];
  return h("div", { class: "sheet", role: "group", "aria-label": `Round ${round}` },
    h("table", {},
      h("caption", {}, h("strong", {}, `Round ${round}`), `: ${ending}`),
      h("thead", {}, h("tr", {},
        h("td"), columns.map(({ label, kind }) => h("th", { scope: "col", class: kind }, label)))),
      h("tbody", {}, sides.map(({ seats }, side) => h("tr", {},
        h("th", { scope: "row", "aria-label": sideName(seats, names) },
          seats.map((seat) => nameTag(names, seat))),
        columns.map(({ label, points, kind }) =>
          h("td", { class: kind, "data-label": label }, figure(points[side]))))))));
}

/** @param {Entry[]} entries @param {View<HandAndFootTable>} view @returns {ScoreLine[]} */
export function scoreLines(entries, { table, options }) {
  return table.sides.map(({ seats }, side) => {
    /** @type {number[]} */
    const scores = [];
    let score = 0;
    for (const { events } of entries) {
      for (const event of events) {
        if (event.type === "round_scored") score = event.sides[side].score;
        // The entry before the first undone one, counted from 0.
        else if (event.type === "undone") score = scores[Math.min(...event.seqs) - 2];
        else if ("side" in event && event.side === side) score += gain(event, options);
      }
      scores.push(score);
    }
    return { seats, scores };
  });
}

/** @param {GameEvent} event @param {Options} options */
function gain(event, options) {
  switch (event.type) {
    case "melded":
      return pointsOf(event.cards, options);
    case "book_completed":
      if (event.book === "natural") return naturalBonus(event, options);
      return options[`${event.book}_bonus`];
    case "book_spoiled":
      return options.unnatural_bonus - naturalBonus(event, options);
    case "red_three_laid":
      return options.red_three_bonus;
    default:
      return 0;
  }
}

/** @param {{rank: string}} book @param {Options} options */
function naturalBonus({ rank }, options) {
  return options.book_bonuses?.[rank] ?? options.natural_bonus;
}
