// A token from the address, until the server has judged it. index.html runs this by itself first,
// so that the token leaves the address without waiting for the rest of the page to load.

import { takeToken } from "../page/address.js";
import { thisTab } from "../page/storage.js";

const NAME = "offered-token";

/** @returns {string | undefined} */
export function offeredToken() {
  const token = takeToken();
  if (token !== undefined) thisTab.set(NAME, token);
  return thisTab.get(NAME);
}

export function dropOfferedToken() {
  thisTab.remove(NAME);
}

offeredToken();
