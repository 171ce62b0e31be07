// The settings that any game has: its clock, its hints, and how it waits for friends.

import { signedIn } from "../api/player.js";
import { h } from "../page/dom.js";
import { lasting } from "../page/storage.js";
import { field, select } from "../page/widgets.js";
import { duration } from "./rule-words.js";

const TURN_SECONDS = [30, 60, 300, 86_400];
const WAITING_SECONDS = [60, 300, 3600, 86_400];
// A turn's clock won't wait while the page shows bots' moves, so the server paces them instead.
const TIMED_BOT_DELAY_MS = 1000;

/** @type {Record<string, string>} */
export const ON_TIMEOUT = { resign: "The player resigns", stand_in: "A bot keeps standing in" };

/**
 * @typedef {object} Setting
 * @property {string} name The API's.
 * @property {string} label
 * @property {[unknown, string][]} choices The first is the usual one.
 * @property {() => unknown} [applies]
 */

export class TableSettings {
  #summary = h("small");
  #hasFriends = false;
  /** @type {Options} */
  #chosen = { ...lasting.get("settings") };
  /** @type {Setting[]} */
  #settings = [
    { name: "turn_seconds", label: "Time for a turn", choices: times("No limit", TURN_SECONDS) },
    {
      name: "on_timeout",
      label: "After three timeouts",
      choices: Object.entries(ON_TIMEOUT),
      applies: () => this.#chosen.turn_seconds,
    },
    { name: "hints", label: "Hints", choices: [[true, "Allowed"], [false, "Not allowed"]] },
    {
      name: "fill_with_bots_after",
      label: "Bots take empty seats after",
      choices: times("Only when I say", WAITING_SECONDS),
      applies: () => this.#hasFriends,
    },
    {
      name: "join_policy",
      label: "Who may join",
      choices: [["invite", "Anyone with the link"], ["players", "Only signed-in players"]],
      applies: () => this.#hasFriends && signedIn(),
    },
  ];
  #fields = this.#settings.map((setting) => field(setting.label,
    select(setting.choices, this.#choiceOf(setting)[0], (value) => {
      this.#chosen[setting.name] = value;
      lasting.set("settings", this.#chosen);
      this.show(this.#hasFriends);
    })));
  element = h("details", { class: "table-settings" },
    h("summary", {}, "Clock and hints ", this.#summary),
    h("div", { class: "fields" }, this.#fields));

  /** @param {boolean} hasFriends */
  show(hasFriends) {
    this.#hasFriends = hasFriends;
    this.#settings.forEach(({ applies }, place) =>
      (this.#fields[place].hidden = applies ? !applies() : false));
    this.#summary.textContent = this.#changed()
      .map((setting) => `${setting.label}: ${this.#choiceOf(setting)[1].toLowerCase()}`)
      .join(" · ");
  }

  read() {
    const sent = Object.fromEntries(this.#changed().map((it) => [it.name, this.#choiceOf(it)[0]]));
    return sent.turn_seconds ? { ...sent, bot_delay_ms: TIMED_BOT_DELAY_MS } : sent;
  }

  /** @param {Setting} setting */
  #choiceOf({ name, choices }) {
    return choices.find(([value]) => value === this.#chosen[name]) ?? choices[0];
  }

  #changed() {
    return this.#settings.filter((setting) =>
      (!setting.applies || setting.applies()) && this.#choiceOf(setting) !== setting.choices[0]);
  }
}

/** @param {string} never @param {number[]} seconds @returns {[unknown, string][]} */
function times(never, seconds) {
  return [undefined, ...seconds].map((each) => [each, each ? duration(each) : never]);
}
