// One house rule's field, which says when it differs from the preset and when it is wrong.

import { h } from "../page/dom.js";
import { field, select } from "../page/widgets.js";
import { spelled } from "../page/words.js";
import { aboutOption, faultIn, inWords, rangeOf } from "./rule-words.js";

export class RuleField {
  #usual = h("small", { class: "usual" });
  #fault = h("small", { class: "fault" });
  #family;
  #control;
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
    this.#control = control(rule, this.#values, family.value(rule), (value) => {
      family.change(rule, value);
      this.#sayUsual();
      changed();
    });
    // A key that is left blank keeps the preset's value.
    if (key !== undefined) this.#control.setAttribute("placeholder", family.usual(rule) ?? "");
    this.element = key === undefined
      ? field(option.title, this.#control, aboutOption(option))
      : field(spelled(key), this.#control);
    this.element.append(this.#usual, this.#fault);
    this.#sayUsual();
  }

  /** Why its value is out of range, if it is. */
  get fault() {
    const value = this.#family.value(this.rule);
    return value === undefined ? undefined : faultIn(this.#values, value);
  }

  get isMarked() {
    return this.#control.hasAttribute("aria-invalid");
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

  #sayUsual() {
    const usual = this.#family.usual(this.rule);
    const words = usual === undefined ? "None" : inWords(this.rule.option.name, usual);
    this.#usual.textContent = this.#family.isChanged(this.rule) ? `Usually: ${words}` : "";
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
