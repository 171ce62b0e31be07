// One game in a list.

import { addressOf } from "../api/tickets.js";
import { lookOf } from "../games/index.js";
import { classes, h } from "../page/dom.js";
import { counted, listed, namesIn, sideName } from "../page/words.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
/** @type {Record<string, string>} */
const NO_WINNER = { aborted: "Called off", abandoned: "Abandoned" };

/**
 * @param {GameSummary} game
 * @param {object} parts
 * @param {string} parts.standing
 * @param {boolean} [parts.urgent]
 * @param {number} [parts.you] The reader's seat, which goes unnamed.
 * @param {string} [parts.address] Where it leads, if not to the table.
 * @param {Child} [parts.details]
 * @param {Child} [parts.actions]
 */
export function gameRow(game, { standing, urgent, you, address, details, actions }) {
  const names = namesIn(game).filter((_, seat) => seat !== you && !isVacant(game.seats[seat]));
  const vacant = game.seats.filter((each, seat) => seat !== you && isVacant(each)).length;
  if (vacant) names.push(counted(vacant, "open seat"));
  const title = lookOf(game.game).title;
  const time = game.deadline && game.turn === you
    ? `Play by ${WHEN.format(new Date(game.deadline))}`
    : WHEN.format(new Date(game.updated_at));
  return h("li", { key: game.id, class: classes("game-row", urgent && "urgent") },
    h("div", { class: "about" },
      h("a", { href: address ?? addressOf("game", game) },
        h("strong", {}, title), ` with ${listed(names)}`),
      h("span", { class: urgent ? "badge" : "standing" }, standing),
      h("small", {}, game.rated && "Rated · ", time),
      details),
    h("div", { class: "buttons" }, actions,
      game.result && h("a", { class: "button", href: addressOf("replay", game) }, "Replay")));
}

/** @param {GameSummary} game @param {number} [you] */
export function standingOf(game, you) {
  const { result, turn } = game;
  const names = namesIn(game);
  if (!result) {
    if (turn === null) return "Waiting for players";
    if (turn === you) return "Your turn";
    return `${hasResigned(game, you) ? "You are out · " : ""}${names[turn]}'s turn`;
  }
  const { winners, reason } = result;
  if (!winners.length) return NO_WINNER[reason] ?? "No winner";
  return `${sideName(winners, names.map((name, seat) => (seat === you ? "You" : name)))} won`;
}

/** @param {GameSummary} game @param {number} [seat] */
function hasResigned({ seats }, seat) {
  return seat !== undefined && seats[seat].resigned;
}

/** @param {GameSummary["seats"][0]} seat */
function isVacant({ kind, name }) {
  return kind === "open" && !name;
}
