// A game with no drawings of its own: its table as data, and a button for each legal move.

import { h } from "../page/dom.js";
import { button } from "../page/widgets.js";
import { spelled } from "../page/words.js";

/** @param {string} game @returns {GameLook} */
export function plainLook(game) {
  return {
    title: spelled(game),
    blurb: "",
    emblem: ["AS"],
    jokersPerPack: 0,
    board,
    controls: (dealer) => ({
      draw: (scene) => ({
        board: board(scene),
        prompt: "Choose a move.",
        actions: scene.view.legal_moves.map((move) => button(named(move), () => dealer.play(move))),
        hand: null,
      }),
      suggest: named,
      clear() {},
    }),
    sentence: () => undefined,
    sheets: () => [],
    scoreTitle: "Score",
    scoreLines: () => [],
  };
}

/** @param {Scene} scene */
function board({ view }) {
  return h("pre", { class: "paper" }, JSON.stringify(view.table, null, 2));
}

/** @param {Move} move */
function named({ type, ...details }) {
  return [spelled(type), ...Object.values(details).map((each) => JSON.stringify(each))].join(" ");
}
