// The end of a game.

import { h } from "../page/dom.js";
import { figure, sideName } from "../page/words.js";
import { voiceFor } from "./log.js";
import { nameplate } from "./seats.js";
import { ending } from "./sentences.js";

/** @param {Scene} scene @param {Result} result @param {GameLook} look */
export function resultSheet(scene, { winners, scores, reason }, look) {
  /** @param {number} seat */
  const won = (seat) => Number(winners.includes(seat));
  const ranking = [...scores.keys()].sort((a, b) => won(b) - won(a) || scores[b] - scores[a]);
  const cause = ending({ reason }, scene.entry, voiceFor(scene.view, scene.view.you));
  return h("section", { class: "paper stack result" },
    h("h2", {}, headline(scene, winners)),
    cause && h("p", {}, cause),
    h("ol", { class: "seat-list", "aria-label": "Final scores" }, ranking.map((seat) =>
      h("li", {},
        nameplate(scene, seat),
        winners.includes(seat) && h("span", { class: "badge" }, "Winner"),
        scene.view.table && look.winnings?.(scene, seat),
        h("strong", { class: "score" }, figure(scores[seat]))))),
    scene.view.table && look.sheets(scene));
}

/** @param {Scene} scene @param {number[]} winners */
function headline({ view, names }, winners) {
  if (!winners.length) return "No winner";
  if (winners.length > 1) return `${sideName(winners, names)} win`;
  return winners[0] === view.you ? "You win!" : `${names[winners[0]]} wins`;
}
