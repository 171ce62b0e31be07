// Pieces that every screen uses.

import { classes, h } from "./dom.js";

/**
 * One that is off keeps the keyboard's focus, which a disabled button would drop.
 * @param {string} label
 * @param {() => unknown} act
 * @param {{primary?: boolean, off?: boolean, shortcut?: string, key?: string, shown?: Child}} how
 *   `shown` is drawn in place of the label.
 */
export function button(label, act, { primary, off, shortcut, key, shown } = {}) {
  return h("button", {
    type: "button",
    key: key ?? label,
    class: classes("button", primary && !off && "primary"),
    "aria-disabled": Boolean(off),
    "aria-keyshortcuts": shortcut,
    "aria-label": shown ? label : null,
    onclick: off ? null : () => act(),
  }, shown ?? label);
}

/** @param {string} label @param {Element} control @param {string} [help] */
export function field(label, control, help) {
  return h("label", { class: "field" },
    h("span", {}, label), control, help && h("small", {}, help));
}

/**
 * @template T
 * @param {[T, string][]} choices Each value with its label.
 * @param {T} chosen
 * @param {(value: T) => void} choose
 */
export function select(choices, chosen, choose) {
  const element = h("select", { onchange: () => choose(choices[element.selectedIndex][0]) },
    choices.map(([value, label]) => h("option", { selected: value === chosen }, label)));
  return element;
}

/**
 * A form that is sent once at a time, and shows why it failed.
 * @param {() => unknown} send
 * @param {Child} fields
 * @param {Child} buttons
 */
export function form(send, fields, buttons) {
  const complaint = h("p", { class: "complaint", role: "alert" });
  const element = h("form", { novalidate: true },
    fields, complaint, h("div", { class: "buttons" }, buttons));
  element.onsubmit = async (event) => {
    event.preventDefault();
    if (element.hasAttribute("aria-busy")) return;
    element.setAttribute("aria-busy", "true");
    complaint.textContent = "";
    try {
      await send();
    } catch (error) {
      complaint.textContent = reasonFor(error);
    }
    element.removeAttribute("aria-busy");
  };
  return element;
}

/** @param {string} label */
export function submit(label) {
  return h("button", { class: "button primary", type: "submit" }, label);
}

/** @param {string} title @param {(close: () => void) => Child} content */
export function dialog(title, content) {
  const element = h("dialog", { class: "paper", "aria-label": title });
  element.append(h("div", { class: "stack" }, h("h2", {}, title), content(() => element.close())));
  element.addEventListener("close", () => element.remove());
  document.getElementById("screen")?.append(element);
  element.showModal();
  return element;
}

/** @param {string} title @param {Child[]} tools */
export function topBar(title, ...tools) {
  return h("header", { class: "bar" },
    h("a", { class: "brand", href: "#/", "aria-label": "cardledger home" },
      h("img", { src: "static/icon.svg", alt: "" }), h("span", {}, "cardledger")),
    title && h("h1", {}, title),
    h("div", { class: "tools" }, tools));
}

/** A screen that is one sheet of paper on the felt. @param {string} title @param {Child[]} body */
export function note(title, ...body) {
  return [
    topBar(""),
    h("main", { class: "lobby felt" },
      h("div", { class: "paper stack" }, h("h1", {}, title), body)),
  ];
}

/** @param {unknown} error */
export function reasonFor(error) {
  return error instanceof Error ? error.message : String(error);
}
