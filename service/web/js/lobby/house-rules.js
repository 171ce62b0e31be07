// The folded-away part of the form, which points at the field that is wrong.

import { Refusal } from "../api/http.js";
import { h, patch } from "../page/dom.js";
import { button, field, select } from "../page/widgets.js";
import { counted, spelled } from "../page/words.js";
import { FamilyRules, rulesIn } from "./family-rules.js";
import { RuleField } from "./rule-field.js";
import { aboutPreset, byTopic, withTitles } from "./rule-words.js";
import { teamsLine } from "./teams.js";

export class HouseRules {
  #summary = h("summary");
  #presets = h("div");
  #changes = h("div", { class: "changes" });
  #options = h("div", { class: "stack" });
  #details = h("details", { class: "house-rules" },
    this.#summary, h("div", { class: "stack" }, this.#presets, this.#changes, this.#options));
  #teams = h("div", { class: "teams", role: "status" });
  element = [this.#teams, this.#details];
  /** @type {RuleField[]} */
  #fields = [];
  #family;

  /** @param {GameRules} game */
  constructor(game) {
    this.#family = new FamilyRules(game);
  }

  /** @param {GameRules} game @param {number} players */
  show(game, players) {
    const family = game === this.#family.game ? this.#family : new FamilyRules(game);
    this.#family = family;
    family.players = players;
    const presets = field("Preset",
      select(game.presets.map((name) => [name, spelled(name)]), family.preset, (preset) => {
        family.preset = preset;
        this.#showOptions();
      }));
    presets.append(h("small"));
    this.#presets.replaceChildren(presets);
    this.#showOptions();
  }

  /** Throws if a field is out of its range. */
  read() {
    const [first] = this.#fields.flatMap((each) => {
      each.unmark();
      return each.fault ? { each, sentence: each.mark(each.fault) } : [];
    });
    if (first) throw this.#pointAt(first.each, first.sentence);
    return this.#family.toSend();
  }

  /** Marks the rule that a refusal blames, and returns the error to show. @param {unknown} error */
  explain(error) {
    const [fault] = (error instanceof Refusal && error.errors) || [];
    const [, part, name, key] = fault?.pointer.split("/") ?? [];
    const fields = this.#fields.filter(({ rule }) => rule.option.name === name);
    const blamed = fields.find(({ rule }) => rule.key === key) ?? fields[0];
    if (part !== "options" || !blamed) return error;
    return this.#pointAt(blamed, blamed.mark(withTitles(fault.detail, this.#family.game)));
  }

  /** @param {RuleField} wrong @param {string} sentence */
  #pointAt(wrong, sentence) {
    this.#details.open = true;
    wrong.focus();
    return new Error(sentence);
  }

  #showOptions() {
    const { game, preset } = this.#family;
    const about = this.#presets.querySelector("small");
    if (about) patch(about, aboutPreset(game, preset));
    this.#fields = [];
    this.#options.replaceChildren(...byTopic(game).map(([topic, options]) =>
      h("section", {},
        h("h3", {}, topic),
        h("div", { class: "fields" }, options.map((option) => this.#fieldsFor(option))))));
    this.#showChanges();
  }

  /** @param {OptionRules} option */
  #fieldsFor(option) {
    const fields = rulesIn(option)
      .map((rule) => new RuleField(rule, this.#family, () => this.#showChanges()));
    this.#fields.push(...fields);
    const elements = fields.map(({ element }) => element);
    if (!option.properties) return elements;
    return h("fieldset", {},
      h("legend", {}, option.title),
      h("small", {}, option.description),
      h("div", { class: "fields narrow" }, elements));
  }

  #showChanges() {
    const family = this.#family;
    const preset = spelled(family.preset);
    const changes = this.#fields.filter(({ rule }) => family.isChanged(rule)).length;
    patch(this.#summary, h("span", {}, "House rules"), " ",
      h("small", {}, changes ? `${preset}, with ${counted(changes, "change")}` : preset));
    patch(this.#changes,
      h("small", {}, "This browser remembers your changes for the next game."),
      button(`Back to ${preset}`, () => {
        family.backToPreset();
        this.#showOptions();
      }, { off: !changes, key: "back" }));
    patch(this.#teams, teamsLine(family.all(), family.players));
    for (const each of this.#fields) each.refresh();
  }
}
