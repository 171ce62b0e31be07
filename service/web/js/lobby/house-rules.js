// The folded-away part of the form. Only what the player changes is sent, and the server judges it.

import { h } from "../page/dom.js";
import { field, select } from "../page/widgets.js";
import { spelled } from "../page/words.js";

/** @type {[number | undefined, string][]} */
const TURN_TIMES = [
  [undefined, "No limit"],
  [30, "30 seconds"],
  [60, "1 minute"],
  [300, "5 minutes"],
  [86_400, "1 day"],
];
// A turn's clock won't wait while the page shows bots' moves, so the server paces them instead.
const TIMED_BOT_DELAY_MS = 1000;

export class HouseRules {
  #fields = h("div", { class: "stack" });
  element = h("details", {}, h("summary", {}, "House rules"), this.#fields);
  #game = "";
  #preset = "";
  /** @type {Options} */
  #changed = {};
  /** @type {number | undefined} */
  #turnSeconds;
  #hints = true;

  /** @param {GameRules} game @param {number} players */
  show(game, players) {
    if (game.game !== this.#game) {
      this.#game = game.game;
      this.#preset = game.default_preset;
      this.#changed = {};
    }
    const options = h("div", { class: "fields" });
    const showOptions = () => options.replaceChildren(...game.options.map((option) => {
      const { name, title, description: help, defaults_by_players: defaults } = option;
      const value = this.#changed[name] ?? defaults[this.#preset][players];
      return valueField(title, option, value, (given) => (this.#changed[name] = given), help);
    }));
    const presets = select(game.presets.map((name) => [name, spelled(name)]), this.#preset,
      (preset) => {
        this.#preset = preset;
        this.#changed = {};
        showOptions();
      });
    const turnTime = select(TURN_TIMES, this.#turnSeconds, (time) => (this.#turnSeconds = time));
    showOptions();
    this.#fields.replaceChildren(
      h("div", { class: "fields" },
        field("Preset", presets),
        field("Time for a turn", turnTime),
        valueField("Allow hints", { type: "boolean" }, this.#hints, (on) => (this.#hints = on))),
      options);
  }

  read() {
    return {
      preset: this.#preset,
      options: this.#changed,
      hints: this.#hints,
      turn_seconds: this.#turnSeconds,
      bot_delay_ms: this.#turnSeconds && TIMED_BOT_DELAY_MS,
    };
  }
}

/**
 * @param {string} title
 * @param {ValueRules} rules
 * @param {any} value
 * @param {(value: any) => void} change
 * @param {string} [help]
 * @returns {HTMLElement}
 */
function valueField(title, rules, value, change, help) {
  if (!rules.properties) return field(title, control(rules, value, change), help);
  const parts = { ...value };
  /** A key that is left blank is not sent. @param {string} key @param {any} part */
  const changePart = (key, part) =>
    change(Object.assign(parts, { [key]: Number.isNaN(part) ? undefined : part }));
  const fields = Object.entries(rules.properties).map(([key, inner]) =>
    valueField(spelled(key), inner, parts[key] ?? "", (part) => changePart(key, part)));
  return h("fieldset", {},
    h("legend", {}, title),
    h("small", {}, help),
    h("div", { class: "fields narrow" }, fields));
}

/** @param {ValueRules} rules @param {any} value @param {(value: any) => void} change */
function control({ type, enum: choices, minimum: min, maximum: max }, value, change) {
  if (choices) return select(choices.map((choice) => [choice, spelled(choice)]), value, change);
  const input = h("input");
  if (type === "boolean") {
    Object.assign(input, { type: "checkbox", checked: value });
    input.onchange = () => change(input.checked);
  } else if (type === "array") {
    input.value = value.join(", ");
    input.oninput = () => change(input.value.split(/[\s,]+/).filter(Boolean).map(Number));
  } else if (type === "integer") {
    Object.assign(input, { type: "number", min, max, value });
    input.oninput = () => change(input.valueAsNumber);
  } else {
    input.value = value;
    input.oninput = () => change(input.value);
  }
  return input;
}
