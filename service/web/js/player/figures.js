// What the archive knows of one player: statistics, ratings and luck.

import { isRefused, request } from "../api/http.js";
import { lookOf } from "../games/index.js";
import { h } from "../page/dom.js";
import { counted, figure, spelled } from "../page/words.js";
import { figuresTable, Panel } from "./panel.js";

export const USUAL_POOL = "default";
const NO_DATABASE = "This server has no database, so it keeps no statistics, ratings or luck.";
const LIMITS_OF_LUCK = "“Expected” is the average of fair deals. Even with fair deals, something "
  + "stands out for about 1 player in 20, and for more of those who check after every game. These "
  + "counts can show only a large bias, and don't prove that any one deal was fair. "
  + "A game's replay says what can be proved about it.";

export class Figures {
  #statistics = new Panel("Statistics");
  #luck = new Panel("Luck");
  elements = [this.#statistics.element, this.#luck.element];
  #query;
  #how;

  /**
   * @param {string | undefined} playerId For the operator. A player's token says whose they are.
   * @param {Caller} how
   */
  constructor(playerId, how) {
    this.#query = playerId === undefined ? "" : `?${new URLSearchParams({ player_id: playerId })}`;
    this.#how = how;
  }

  /** @returns {Promise<Stats["ratings"] | null>} Null if the server has no database. */
  async load() {
    /** @type {Stats["ratings"] | null} */
    let ratings = [];
    await this.#statistics.load(async () => {
      /** @type {Stats | null} */
      const stats = await request(`stats${this.#query}`, this.#how)
        .catch((error) => (isRefused(error, 501) ? null : Promise.reject(error)));
      ratings = stats && stats.ratings;
      return stats ? statisticsOf(stats) : h("p", { class: "quiet" }, NO_DATABASE);
    });
    this.#luck.element.hidden = !ratings;
    if (ratings) {
      this.#luck.load(async () =>
        luckOf(await request(`luck${this.#query}`, this.#how), !this.#query));
    }
    return ratings;
  }
}

/** @param {{game: string, pool: string}} board */
export function boardTitle({ game, pool }) {
  return lookOf(game).title + (pool === USUAL_POOL ? "" : ` (${pool})`);
}

/** @param {Stats} stats */
function statisticsOf({ games, ratings }) {
  return [
    ratings.length > 0 && figuresTable("Ratings", ["Game", "Rating", "Rank", "Games"],
      ratings.map((it) => [boardTitle(it), ...[it.rating, it.rank, it.games].map(figure)])),
    games.map((it) => [
      figuresTable(lookOf(it.game).title, ["Against", "Played", "Won"], [
        ["Anyone", figure(it.played), figure(it.won)],
        ...it.against_bots.map(({ level, played, won }) =>
          [`${spelled(level)} bots`, figure(played), figure(won)]),
      ]),
      h("p", { class: "totals" }, `Best score ${figure(it.best_score)}, `
        + `average ${tenths(it.mean_score)}. `
        + `Resigned or forfeited ${counted(it.resigned, "game")}.`),
    ]),
    !games.length && h("p", { class: "quiet" }, "No finished game has been counted yet."),
    h("small", {},
      "Games that were called off, abandoned or stacked for practice don't count. ",
      ratings.length
        ? "A rating is a cautious estimate: it starts at 1,000, and tends to rise at first."
        : "A rating comes with the first rated game."),
  ];
}

/** @param {Api<"LuckReport">} report @param {boolean} isOwn */
function luckOf({ summary, measures }, isOwn) {
  const games = [...new Set(measures.map(({ game }) => game))];
  return [
    h("p", {}, isOwn ? summary.replace("this player's", "your") : summary),
    games.length > 0 && [
      h("small", {}, LIMITS_OF_LUCK),
      h("details", {}, h("summary", {}, "All the counts"), h("div", { class: "stack" },
        games.map((game) => figuresTable(lookOf(game).title,
          ["Cards", isOwn ? "You" : "Player", "Opponents"],
          measures.filter((it) => it.game === game).map(measureRow))))),
    ],
  ];
}

/** @param {Api<"LuckMeasure">} measure */
function measureRow(measure) {
  const mark = measure.unusual && h("span", { class: "badge" }, "Stands out");
  return [
    [spelled(measure.name), " ", mark],
    ...[measure, measure.rivals].map(({ got, expected }) =>
      [figure(got), h("small", {}, ` ${tenths(expected)} expected`)]),
  ];
}

/** @param {number} value */
function tenths(value) {
  return figure(Math.round(value * 10) / 10);
}
