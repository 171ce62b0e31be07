// One game in a list.

import { standingIn } from "../api/standing.js";
import { addressOf } from "../api/tickets.js";
import { lookOf } from "../games/index.js";
import { standingInWords } from "../lobby/standing-words.js";
import { classes, h } from "../page/dom.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {GameSummary} game
 * @param {object} parts
 * @param {string} [parts.standing] In place of the usual words.
 * @param {boolean} [parts.urgent]
 * @param {number} [parts.you] The reader's seat, which goes unnamed.
 * @param {string} [parts.address] Where it leads, if not to the table.
 * @param {Child} [parts.details]
 * @param {Child} [parts.actions]
 */
export function gameRow(game, { standing, urgent, you, address, details, actions }) {
  const now = standingIn(game, you);
  const title = lookOf(game.game).title;
  const time = game.deadline && game.turn === you
    ? `Play by ${WHEN.format(new Date(game.deadline))}`
    : WHEN.format(new Date(game.updated_at));
  return h("li", { key: game.id, class: classes("game-row", urgent && "urgent") },
    h("div", { class: "about" },
      h("a", { href: address ?? addressOf("game", game) },
        h("strong", {}, title), ` with ${now.others}`),
      h("span", { class: urgent ? "badge" : "standing" }, standing ?? standingInWords(now, you)),
      h("small", {}, game.rated && "Rated · ", time),
      details),
    h("div", { class: "buttons" }, actions,
      game.result && h("a", { class: "button", href: addressOf("replay", game) }, "Replay")));
}
