// The player's name, remembered from one game to the next.

import { signedIn } from "../api/player.js";
import { h } from "../page/dom.js";
import { lasting } from "../page/storage.js";
import { field } from "../page/widgets.js";

const UNNAMED = "Guest";

export function nameField() {
  // The server takes a token's name over any other.
  const given = signedIn()?.name;
  const input = h("input", {
    value: given ?? lasting.get("name"),
    readonly: Boolean(given),
    placeholder: UNNAMED,
    maxlength: 64,
    autocomplete: "nickname",
  });
  const read = () => {
    if (!given) lasting.set("name", input.value.trim());
    return input.value.trim() || UNNAMED;
  };
  return { element: field("Your name", input), read };
}
