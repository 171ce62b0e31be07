// One house rule's field, which says when it differs from the preset, doesn't apply or is wrong.

import { h } from "../page/dom.js";
import { field, select } from "../page/widgets.js";
import { listed, spelled } from "../page/words.js";
import { aboutOption, faultIn, inWords, rangeOf } from "./rule-words.js";

export class RuleField {
  #usual = h("small", { class: "usual" });
  #needs = h("small", { class: "needs" });
  #fault = h("small", { class: "fault" });
  #family;
  #control;
  #newControl;
  /** @type {ValueRules} */
  #values;

  /**
   * @param {Rule} rule
   * @param {import("./family-rules.js").FamilyRules} family
   * @param {() => void} changed
   */
  constructor(rule, family, changed) {
    const { option, key } = rule;
    this.rule = rule;
    this.#family = family;
    this.#values = key === undefined ? option : option.properties?.[key];
    this.#newControl = () => control(rule, this.#values, family.value(rule), (value) => {
      family.change(rule, value);
      changed();
    });
    this.#control = this.#newControl();
    this.element = key === undefined
      ? field(option.title, this.#control, aboutOption(option))
      : field(spelled(key), this.#control);
    this.element.append(this.#usual, this.#needs, this.#fault);
  }

  /** After a change to any rule. */
  refresh() {
    const { rule } = this;
    const obstacles = this.#family.obstaclesTo(rule.option).map(({ title }) => `“${title}”`);
    if (this.#control.disabled !== obstacles.length > 0) {
      const fresh = Object.assign(this.#newControl(), { disabled: obstacles.length > 0 });
      this.#control.replaceWith(fresh);
      this.#control = fresh;
    }
    this.#needs.textContent = obstacles.length ? `To use this, change ${listed(obstacles)}.` : "";
    const usual = this.#family.usual(rule);
    // A key that is left blank keeps the preset's value.
    if (rule.key !== undefined) this.#control.setAttribute("placeholder", usual ?? "");
    const words = usual === undefined ? "None" : inWords(rule.option.name, usual);
    this.#usual.textContent = this.#family.isChanged(rule) ? `Usually: ${words}` : "";
    // The server's objections are to several rules together, so any change may answer one.
    if (this.fault && this.#control.hasAttribute("aria-invalid")) this.mark(this.fault);
    else this.unmark();
  }

  /** Why its value is out of range, if it is. */
  get fault() {
    const value = this.#family.value(this.rule);
    return value === undefined ? undefined : faultIn(this.#values, value);
  }

  /** Returns the sentence that it shows. @param {string} fault Such as "must be…". */
  mark(fault) {
    const { option: { title }, key } = this.rule;
    const range = rangeOf(this.#values);
    const sentence = `“${title}”${key === undefined ? "" : ` for ${spelled(key)}`} ${fault}.`
      + (range && !fault.includes(range) ? ` It goes${range}.` : "");
    this.#control.setAttribute("aria-invalid", "true");
    this.#fault.textContent = sentence;
    return sentence;
  }

  unmark() {
    this.#control.removeAttribute("aria-invalid");
    this.#fault.textContent = "";
  }

  focus() {
    this.#control.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "center" });
  }
}

/**
 * What is not a number is passed on as typed, so that it is still there to be corrected.
 * @param {Rule} rule
 * @param {ValueRules} values
 * @param {any} value
 * @param {(value: unknown) => void} change
 */
function control({ option, key }, values, value, change) {
  const { type, enum: choices, minimum: min, maximum: max, items } = values;
  if (choices) return select(choices.map((it) => [it, inWords(option.name, it)]), value, change);
  const input = h("input");
  if (type === "boolean") {
    Object.assign(input, { type: "checkbox", checked: value });
    input.onchange = () => change(input.checked);
  } else if (type === "array") {
    input.value = [value].flat().join(", ");
    input.oninput = () => change(input.value.split(/[\s,]+/).filter(Boolean)
      .map((item) => (items?.type === "integer" ? numberIn(item) : item)));
  } else if (type === "integer") {
    Object.assign(input, { type: "number", min, max, value: value ?? "" });
    input.oninput = () => {
      const isBlank = !input.value && !input.validity.badInput;
      change(isBlank && key !== undefined ? undefined : numberIn(input.value));
    };
  } else {
    input.value = value ?? "";
    input.oninput = () => change(input.value);
  }
  return input;
}

/** @param {string} text */
function numberIn(text) {
  return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}
