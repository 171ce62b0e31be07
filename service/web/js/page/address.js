// The address's fragment, which never reaches a server: #/SCREEN/ID/SEAT?name=value.

const PLACE = /^#\/(\w+)(?:\/([^/?]+)(?:\/(\d+))?)?\/?(?:\?(.*))?$/;
// Wherever it stands, so that a link which was put together wrongly gives nothing away either.
const TOKEN = /[#?&]token=([^&]*)|[#/?&=](clp_[\w-]+\.[^&]*)/g;

/** @returns {{screen?: string, id?: string, seat?: string, query: URLSearchParams}} */
export function readAddress() {
  const [, screen, id, seat, query] = PLACE.exec(location.hash) ?? [];
  return { screen, id: id && decoded(id), seat, query: new URLSearchParams(query) };
}

/** Has the screen drawn afresh, though its address is the same. */
export function revisit() {
  dispatchEvent(new Event("revisit"));
}

/** Takes any token out of the address, and so out of this entry of the tab's history. */
export function takeToken() {
  const [found] = location.hash.matchAll(TOKEN);
  if (!found) return undefined;
  const rest = location.hash.replace(TOKEN, "").replace(/^([^?&]*)&/, "$1?");
  history.replaceState(null, "", rest.startsWith("#/") ? rest : "#/");
  return decoded(found[1] ?? found[2]).trim();
}

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
