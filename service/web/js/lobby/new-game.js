// The form that starts a game, drawn from /v1/rules.

import { host } from "../api/seating.js";
import { addressOf } from "../api/tickets.js";
import { fan } from "../cards/faces.js";
import { lookOf } from "../games/index.js";
import { h } from "../page/dom.js";
import { field, form, select, submit } from "../page/widgets.js";
import { spelled } from "../page/words.js";
import { HouseRules } from "./house-rules.js";
import { nameField } from "./name.js";
import { TableSettings } from "./table-settings.js";

const FRIEND = "";
const USUAL_LEVEL = "normal";
const BOT_NAMES = ["Otter", "Heron", "Pike", "Newt", "Crab", "Eel", "Toad"];

/** @param {Rules} rules @param {AbortSignal} signal */
export function newGameForm({ games }, signal) {
  let game = games[0];
  /** A bot's level, or FRIEND, for each seat after the player's own. */
  let rivals = [USUAL_LEVEL];
  const name = nameField();
  const houseRules = new HouseRules(game);
  const settings = new TableSettings();
  const playerCount = h("div");
  const rivalFields = h("div", { class: "fields" });

  /** @param {GameRules} chosen */
  function chooseGame(chosen) {
    game = chosen;
    const { min_players: fewest, max_players: most } = game;
    const counts = Array.from({ length: most - fewest + 1 }, (_, more) => fewest + more);
    const count = Math.min(Math.max(rivals.length + 1, fewest), most);
    playerCount.replaceChildren(
      field("Players", select(counts.map((each) => [each, String(each)]), count, seatPlayers)));
    seatPlayers(count);
  }

  /** @param {number} count */
  function seatPlayers(count) {
    const levels = game.bot_levels ?? [];
    rivals = Array.from({ length: count - 1 }, (_, place) =>
      ([...levels, FRIEND].includes(rivals[place]) ? rivals[place] : USUAL_LEVEL));
    /** @type {[string, string][]} */
    const choices = levels.map((level) => [level, `${spelled(level)} bot`]);
    choices.push([FRIEND, "Invite a friend"]);
    rivalFields.replaceChildren(...rivals.map((rival, place) =>
      field(`Player ${place + 2}`, select(choices, rival, (chosen) => {
        rivals[place] = chosen;
        settings.show(rivals.includes(FRIEND));
      }))));
    settings.show(rivals.includes(FRIEND));
    houseRules.show(game, count);
  }

  async function start() {
    const seats = rivals.map((level, place) =>
      level === FRIEND ? { kind: "open" } : { kind: "bot", level, name: BOT_NAMES[place] });
    const wanted = {
      game: game.game,
      seats: [{ kind: "open" }, ...seats],
      ...(rivals.includes(FRIEND) && { host_seat: 0 }),
      ...houseRules.read(),
      ...settings.read(),
    };
    try {
      location.hash = addressOf("game", await host(wanted, name.read(), signal));
    } catch (error) {
      throw houseRules.explain(error);
    }
  }

  chooseGame(game);
  return form(start, [
    h("div", { class: "games", role: "radiogroup", "aria-label": "Game" },
      games.map((each) => gameChoice(each, each === game, chooseGame))),
    h("div", { class: "fields" }, name.element, playerCount),
    rivalFields,
    houseRules.element,
    settings.element,
  ], submit("Start game"));
}

/** @param {GameRules} game @param {boolean} checked @param {(game: GameRules) => void} choose */
function gameChoice(game, checked, choose) {
  const { emblem, blurb } = lookOf(game.game);
  return h("label", { class: "game-choice" },
    h("input", { type: "radio", name: "game", checked, onchange: () => choose(game) }),
    h("span", { "aria-hidden": true }, fan(emblem)),
    h("strong", {}, game.title),
    h("small", {}, blurb));
}
