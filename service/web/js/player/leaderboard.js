// The best-rated players of each game.

import { Pages } from "../api/pages.js";
import { h } from "../page/dom.js";
import { lookOfName, visible } from "../page/labels.js";
import { field, select } from "../page/widgets.js";
import { figure } from "../page/words.js";
import { boardTitle, USUAL_POOL } from "./figures.js";
import { figuresTable, Panel } from "./panel.js";

const PAGE = 10;

/**
 * The usual pool of each game, and any other in which the player has a rating.
 * @param {Rules} rules
 * @param {Stats["ratings"]} ratings
 * @param {Caller} how
 */
export function leaderboard({ games }, ratings, how) {
  const rated = ratings.filter((it) => games.some(({ game }) => game === it.game));
  const unrated = games.map(({ game }) => ({ game, pool: USUAL_POOL }))
    .filter((board) => !rated.some(({ game, pool }) => game === board.game && pool === board.pool));
  const boards = [...rated, ...unrated];
  const panel = new Panel("Leaderboard",
    field("Ratings in", select(boards.map((it) => [it, boardTitle(it)]), boards[0], show)));

  /** @param {{game: string, pool: string}} board */
  function show({ game, pool }) {
    panel.show();
    panel.loadPages(new Pages("leaderboard", { game, pool }, how), PAGE, (players) =>
      rankingOf(boardTitle({ game, pool }), players));
  }

  show(boards[0]);
  return panel.element;
}

/** @param {string} title @param {Api<"RankedPlayer">[]} players */
function rankingOf(title, players) {
  if (!players.length) return h("p", { class: "quiet" }, "Nobody has a rating here yet.");
  const names = players.map(({ name }) => visible(name ?? "") || "No name");
  const looks = names.map(lookOfName);
  /** Namesakes are numbered from the top. @param {number} row */
  const numberOf = (row) => looks.indexOf(looks[row]) !== looks.lastIndexOf(looks[row])
    && ` (${looks.slice(0, row + 1).filter((look) => look === looks[row]).length})`;
  return figuresTable(title, ["Player", "Rating", "Games"],
    players.map(({ rank, rating, games, you }, row) => [
      h("span", { class: "ranked" },
        h("span", { class: "rank" }, `${figure(rank)} `),
        h("span", {}, h("bdi", {}, names[row]), numberOf(row),
          you && [" ", h("span", { class: "badge" }, "You")])),
      figure(rating),
      figure(games),
    ]));
}
