// Who partners whom, before the deal. After it the table says so.

import { h } from "../page/dom.js";
import { sideName } from "../page/words.js";

/**
 * Each team's seats, or none where the players don't make teams.
 * @param {Options} options
 * @param {number} players
 */
export function teamsOf(options, players) {
  const size = options.team_size || players / 2;
  const count = players / size;
  if (!options.teams || ![size, count].every((it) => Number.isInteger(it) && it > 1)) return [];
  return Array.from({ length: count }, (_team, first) =>
    Array.from({ length: size }, (_, place) => first + place * count));
}

/** As the host reads it. @param {Options} options @param {number} players */
export function teamsLine(options, players) {
  const names = Array.from({ length: players }, (_, seat) => (seat ? `Player ${seat + 1}` : "You"));
  const teams = teamsOf(options, players).map((seats) => sideName(seats, names));
  return teams.length > 0 && h("p", {}, h("strong", {}, "Teams: "), `${teams.join("; ")}.`);
}
