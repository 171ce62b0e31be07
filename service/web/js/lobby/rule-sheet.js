// The rules that one game is played by, for someone who is invited to it or sits in it.

import { request } from "../api/http.js";
import { h, patch } from "../page/dom.js";
import { reasonFor } from "../page/widgets.js";
import { byTopic, duration, inWords } from "./rule-words.js";
import { ON_TIMEOUT } from "./table-settings.js";

/** The titles are fetched once it is unfolded. @param {View} view */
export function ruleSheet(view) {
  const sheet = h("div", { class: "rule-sheet", role: "status" });
  const details = h("details", {}, h("summary", {}, "This game's rules"), sheet);
  details.ontoggle = async () => {
    if (!details.open || sheet.querySelector("dl")) return;
    try {
      /** @type {Rules} */
      const { games } = await request("rules");
      patch(sheet, topicsOf(view, games.find(({ game }) => game === view.game)).map(topic));
    } catch (error) {
      patch(sheet, h("p", { class: "complaint" }, reasonFor(error)));
    }
  };
  return details;
}

/** @typedef {[string, (string[] | false)[]]} Topic A heading, and each rule with its value. */

/** @param {View} view @param {GameRules} [game] @returns {Topic[]} */
function topicsOf(view, game) {
  const { options, turn_seconds: seconds, on_timeout: onTimeout = "resign" } = view;
  return [
    ["At this table", [
      ["Time for a turn", seconds ? duration(seconds) : "No limit"],
      Boolean(seconds) && ["After three timeouts", ON_TIMEOUT[onTimeout] ?? onTimeout],
      ["Hints", view.hints ? "Allowed" : "Not allowed"],
      Boolean(view.rated) && ["Counts for ratings", "Yes"],
      view.stacked && ["Some cards were chosen", "Yes"],
    ]],
    // A game that began under an earlier release lacks the newer options.
    ...(game ? byTopic(game) : []).map(([heading, declared]) => /** @type {Topic} */ ([
      heading,
      declared.map(({ name, title }) => name in options && [title, inWords(name, options[name])]),
    ])),
  ];
}

/** @param {Topic} topic */
function topic([heading, rules]) {
  return h("section", {},
    h("h3", {}, heading),
    h("dl", { class: "rules" }, rules.map((rule) =>
      rule && [h("dt", {}, rule[0]), h("dd", {}, rule[1])])));
}
