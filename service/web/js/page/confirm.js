// Asking before something that can't be taken back.

import { h } from "./dom.js";
import { button, dialog, form } from "./widgets.js";

/**
 * It stays open, and says why, if `act` fails.
 * @param {{question: string, outcome: string, no: string, yes: string}} words
 * @param {() => unknown} act
 */
export function confirmThen({ question, outcome, no, yes }, act) {
  return dialog(question, (close) => form(
    async () => {
      await act();
      close();
    },
    h("p", { class: "consequence" }, outcome),
    [button(no, close, { primary: true }), h("button", { class: "button", type: "submit" }, yes)]));
}
