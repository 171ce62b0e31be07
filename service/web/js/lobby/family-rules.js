// The rules that a family plays one game by: a preset, and their changes to it. They are
// remembered as they are typed, and a change outlasts the preset that it was made under.

import { lasting } from "../page/storage.js";

export class FamilyRules {
  players = 0;
  #preset;
  /** By option. One with keys has only those that were changed. @type {Options} */
  #edits;

  /** @param {GameRules} game */
  constructor(game) {
    this.game = game;
    const { preset, edits = {} } = lasting.get(`rules.${game.game}`) ?? {};
    this.#preset = game.presets.includes(preset) ? String(preset) : game.default_preset;
    // The server may have dropped an option or a choice since.
    this.#edits = Object.fromEntries(game.options
      .filter(({ name, enum: choices }) => choices?.includes(edits[name]) ?? name in edits)
      .map(({ name }) => [name, edits[name]]));
  }

  get preset() {
    return this.#preset;
  }

  set preset(preset) {
    this.#preset = preset;
    this.#remember();
  }

  /** Those of the other rules that keep it from applying. @param {OptionRules} option */
  obstaclesTo({ needs = {} }) {
    return this.game.options.filter((option) =>
      option.name in needs && !needs[option.name].includes(this.value({ option })));
  }

  /** What an unchanged rule is. @param {Rule} rule */
  usual({ option, key }) {
    if (isStarter(option)) return "drawn";
    const preset = this.obstaclesTo(option).length ? this.game.default_preset : this.#preset;
    const value = option.defaults_by_players[preset][this.players];
    return key === undefined ? value : value[key];
  }

  /** An edit to a rule that doesn't apply waits until it does. @param {Rule} rule @returns {any} */
  value(rule) {
    if (this.obstaclesTo(rule.option).length) return this.usual(rule);
    const edit = this.#edits[rule.option.name];
    return (rule.key === undefined ? edit : edit?.[rule.key]) ?? this.usual(rule);
  }

  /** @param {Rule} rule */
  isChanged(rule) {
    return JSON.stringify(this.value(rule)) !== JSON.stringify(this.usual(rule));
  }

  /** @param {Rule} rule @param {unknown} value */
  change(rule, value) {
    const { option: { name }, key } = rule;
    const edit = JSON.stringify(value) === JSON.stringify(this.usual(rule)) ? undefined : value;
    this.#edits[name] = key === undefined ? edit : { ...this.#edits[name], [key]: edit };
    this.#remember();
  }

  backToPreset() {
    this.#edits = {};
    this.#remember();
  }

  /** Every option as it now stands. @returns {Options} */
  all() {
    return Object.fromEntries(this.game.options.map((it) => [it.name, this.value({ option: it })]));
  }

  /** Only what the preset would not give. */
  toSend() {
    const sent = this.game.options.filter((option) =>
      isStarter(option) || rulesIn(option).some((rule) => this.isChanged(rule)));
    return {
      preset: this.#preset,
      options: Object.fromEntries(sent.map((option) => [option.name, this.value({ option })])),
    };
  }

  #remember() {
    lasting.set(`rules.${this.game.game}`, { preset: this.#preset, edits: this.#edits });
  }
}

/** One for each field of the form. @param {OptionRules} option @returns {Rule[]} */
export function rulesIn(option) {
  if (!option.properties) return [{ option }];
  return Object.keys(option.properties).map((key) => ({ option, key }));
}

/** Most presets let the first seat start, and here that is the host. @param {OptionRules} option */
function isStarter({ name, enum: choices }) {
  return name === "starter" && Boolean(choices?.includes("drawn"));
}
