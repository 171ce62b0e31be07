// What a player asks of quick match. The choices are few, since each one divides the queue.

import { lookOf } from "../games/index.js";
import { nameField } from "../lobby/name.js";
import { h } from "../page/dom.js";
import { lasting } from "../page/storage.js";
import { field, select } from "../page/widgets.js";

const LAST_WISH = "wish";
/** Always timed, as a stranger may have left. @type {[number, string][]} */
const TURN_TIMES = [[60, "1 minute"], [86_400, "1 day"]];
/** @type {[number | undefined, string][]} */
const BOTS_AFTER = [[undefined, "Never"], [10, "After 10 s"], [60, "After 1 min"]];

/** @param {Player} player @param {Rules} rules @param {Promise<boolean>} keepsRatings */
export function wishFields(player, { games }, keepsRatings) {
  /** @type {Wish} */
  const wish = { turn_seconds: TURN_TIMES[0][0], ...lasting.get(LAST_WISH) };
  const name = player.name === null ? nameField() : undefined;
  const players = h("div");
  const rated = h("input", { type: "checkbox", checked: Boolean(wish.rated) });
  const ratedField = h("label", { class: "tick" }, rated, h("span", {},
    "Rated ", h("small", {}, "No hints. A game that bots join is not rated.")));
  keepsRatings.then((keeps) => (ratedField.hidden = !keeps));

  /** @param {GameRules} game */
  function chooseGame({ game, min_players: fewest, max_players: most }) {
    const counts = Array.from({ length: most - fewest + 1 }, (_, more) => fewest + more);
    wish.game = game;
    if (!counts.includes(wish.players)) wish.players = fewest;
    players.replaceChildren(field("Table for", select(counts.map((each) => [each, String(each)]),
      wish.players, (count) => (wish.players = count))));
  }

  const first = games.find(({ game }) => game === wish.game) ?? games[0];
  chooseGame(first);
  const element = h("div", { class: "stack" },
    h("div", { class: "fields" },
      field("Play", select(games.map((game) => [game, game.title]), first, chooseGame)),
      players,
      field("Each turn", select(TURN_TIMES, wish.turn_seconds,
        (seconds) => (wish.turn_seconds = seconds))),
      field("Bots fill in", select(BOTS_AFTER, wish.bots_after_seconds,
        (seconds) => (wish.bots_after_seconds = seconds)))),
    name?.element,
    ratedField);

  /** @returns {Wish} */
  function read() {
    wish.rated = rated.checked && !ratedField.hidden;
    lasting.set(LAST_WISH, wish);
    return { ...wish, name: name?.read() };
  }

  return { element, read };
}

/** @param {Wish} wish */
export function describeWish(wish) {
  const { game, players, rated, turn_seconds: turn, bots_after_seconds: bots } = wish;
  const time = TURN_TIMES.find(([seconds]) => seconds === turn)?.[1];
  const terms = `${lookOf(game).title} for ${players}, ${rated ? "rated, " : ""}${time} a turn.`;
  return bots ? `${terms} Bots fill in after ${bots} seconds.` : terms;
}
