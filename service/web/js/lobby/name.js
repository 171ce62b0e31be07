// The player's name, remembered from one game to the next.

import { h } from "../page/dom.js";
import { lasting } from "../page/storage.js";
import { field } from "../page/widgets.js";

const UNNAMED = "Guest";

export function nameField() {
  const input = h("input", {
    value: lasting.get("name"),
    placeholder: UNNAMED,
    maxlength: 64,
    autocomplete: "nickname",
  });
  const read = () => {
    lasting.set("name", input.value.trim());
    return input.value.trim() || UNNAMED;
  };
  return { element: field("Your name", input), read };
}
