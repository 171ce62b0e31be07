// What to call each seat: something that can be seen, and that no other seat is called.
// The server does the same in its reasons, and tests hold both to one table of cases.

// Controls, and the letters and symbols that are drawn as a gap.
const GAPS = /[\p{White_Space}\p{Cc}\u115f\u1160\u2800\u3164\uffa0\ufffc\u{1d159}]+/gu;
const UNSEEN = /[\p{Default_Ignorable_Code_Point}\ufff9-\ufffb]+/gu;
// Emoji and some scripts need these, though never after an ASCII letter.
const SHAPING = /(?<=[^ -~])(\ufe0f?(\u200c|\u200d)(?=[^ -~])|\ufe0f)/uy;
// Cyrillic and Greek letters, and digits, that pass for Latin letters in one case or the other.
const LOOKALIKES = "авеѕіјкмнорстухαβεζηικμνορτυχi10";
const TAKEN_FOR = "abesljkmhopctyxabezhlkmnoptyxllo";
// Sentences use these for the reader, for whoever has left, and for nobody.
const RESERVED = ["You", "Someone", "Open seat"];

/**
 * A name that could be taken for another label gets its seat's number.
 * @param {(string | null)[]} names
 */
export function labels(names) {
  const given = names.map((name) => visible(name ?? ""));
  const called = given.map((name, seat) => name || `Player ${seat + 1}`);
  // A numbered name may in turn be what a third player is called.
  for (;;) {
    const looks = [...called, ...RESERVED].map(lookOfName);
    const mistakable = [...given.keys()].filter((seat) => called[seat] === given[seat]
      && looks.indexOf(looks[seat]) !== looks.lastIndexOf(looks[seat]));
    if (!mistakable.length) return called;
    for (const seat of mistakable) called[seat] = `${given[seat]} (${seat + 1})`;
  }
}

/** Empty if there is nothing to see, or only accents. @param {string} name */
export function visible(name) {
  const shaped = name.replace(GAPS, " ").replace(UNSEEN, shapingIn);
  const tidy = shaped.normalize("NFC").replace(/ +/g, " ").trim();
  return /[\p{L}\p{N}\p{P}\p{S}]/u.test(tidy) ? tidy : "";
}

/** The same for labels that a reader could confuse. @param {string} label */
export function lookOfName(label) {
  const letters = label.replace(UNSEEN, "").normalize("NFKD").toUpperCase().toLowerCase();
  return Array.from(letters.replaceAll(" ", ""),
    (letter) => TAKEN_FOR[LOOKALIKES.indexOf(letter)] ?? letter).join("");
}

/** @param {string} run Of unseen characters. @param {number} start @param {string} name */
function shapingIn(run, start, name) {
  SHAPING.lastIndex = start;
  return SHAPING.exec(name)?.[0] === run ? run : "";
}
