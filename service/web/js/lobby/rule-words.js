// House rules in a player's words. /v1/rules gives titles and ranges, and a value or preset that
// is not listed here is spelled out from its name.

import { figure, spelled } from "../page/words.js";

/** @type {Record<string, Record<string, string> | undefined>} */
const CHOICES = {
  starter: { seat_0: "The first seat", drawn: "Drawn by the shuffle" },
  book_size: { 4: "Four", 2: "Two (the pairs game)" },
  refill: { at_once: "At once", on_turn: "On its turn" },
  next_turn: { next: "The next player", asked: "Whoever was asked" },
  wild_limit: { minority: "Fewer wilds", half: "At most half as many", equal: "At most as many" },
  train_pickup: { any_card: "From any card", top_card: "By its top card" },
  wilds_on_books: { any: "Any book", unnatural: "Only unnatural books", none: "No book" },
  pickup_needs: {
    pair: "A pair",
    one: "One card",
    pair_or_meld: "A pair, or a meld",
    never: "Nothing: no pickups",
  },
  team_size: { 0: "Half of the players", 2: "Two", 3: "Three", 4: "Four" },
};

/** Where the server's line speaks of a value that is in words here. @type {Options} */
const HELP = { team_size: "Two makes three pairs of six players, or four of eight." };

/** What 0 stands for. @type {Record<string, string | undefined>} */
const ZEROES = { train_limit: "The whole train", most_wilds: "No cap", target_score: "No" };

/** @type {Record<string, Record<string, string> | undefined>} */
const PRESETS = {
  go_fish: {
    family: "Five cards each, and every miss ends the turn.",
    traditional: "Seven cards each for two players, and a lucky draw keeps the turn.",
  },
  hand_and_foot: {
    family: "Everyone plays alone. Books stay open, and the train can be taken from any card.",
    traditional: "Partners with 4, 6 or 8 players. Books close at seven, and the train is taken "
      + "by its top card.",
    classic: "As Traditional, but a card is turned up, wilds can be claimed, you keep a card "
      + "until you go out, and you ask your partner first.",
  },
};

/** @type {Record<string, Record<string, string[]> | undefined>} */
const TOPICS = {
  hand_and_foot: {
    "Teams": ["teams", "team_size", "ask_partner"],
    "The deal": ["packs", "hand_size", "foot_size", "starter", "up_card"],
    "Rounds": ["minimums", "target_score", "minimum_scores"],
    "Melds and books": ["wild_limit", "most_wilds", "closed_books", "wilds_on_books"],
    "The train": ["train_pickup", "train_limit", "pickup_needs", "claim_wilds"],
    "Going out": ["natural_books", "unnatural_books", "wild_books", "final_discard", "keep_card"],
    "Scoring": ["natural_bonus", "unnatural_bonus", "wild_bonus", "going_out_bonus",
      "red_three_bonus", "card_points", "book_bonuses"],
  },
};

/** @param {GameRules} game @param {string} preset */
export function aboutPreset({ game }, preset) {
  return PRESETS[game]?.[preset];
}

/** @param {OptionRules} option @returns {string} */
export function aboutOption({ name, description }) {
  return HELP[name] ?? description;
}

/** Every option, under a heading. @param {GameRules} game @returns {[string, OptionRules[]][]} */
export function byTopic({ game, options }) {
  const topics = TOPICS[game] ?? {};
  const placed = Object.values(topics).flat();
  const rest = options.map(({ name }) => name).filter((name) => !placed.includes(name));
  return Object.entries({ ...topics, ...(rest.length > 0 && { "Play": rest }) })
    .map(([topic, names]) =>
      [topic, names.flatMap((wanted) => options.filter(({ name }) => name === wanted))]);
}

/** @param {string} option Its name. @param {any} value @returns {string} */
export function inWords(option, value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "object") {
    const parts = Array.isArray(value)
      ? value
      : Object.entries(value ?? {}).map(([key, part]) => `${spelled(key)}: ${part}`);
    return parts.join(", ") || "None";
  }
  return CHOICES[option]?.[value] ?? (value === 0 ? ZEROES[option] : undefined)
    ?? (typeof value === "number" ? figure(value) : spelled(value));
}

/** @param {number} seconds */
export function duration(seconds) {
  const units = Object.entries({ day: 86_400, hour: 3600, minute: 60 });
  const [unit, length] = units.find(([, each]) => seconds % each === 0) ?? ["second", 1];
  return (seconds / length).toLocaleString("en", { style: "unit", unit, unitDisplay: "long" });
}

/**
 * What a number or a list of them must be, if it is not. The server judges all else.
 * @param {ValueRules} rules
 * @param {any} value
 * @returns {string | undefined}
 */
export function faultIn(rules, value) {
  const { type, items, minimum = -Infinity, maximum = Infinity } = rules;
  if (type === "integer") {
    const fits = Number.isInteger(value) && value >= minimum && value <= maximum;
    return fits ? undefined : `must be a whole number${rangeOf(rules)}`;
  }
  if (items?.type !== "integer") return undefined;
  const { minItems: fewest = 0, maxItems: most = Infinity } = rules;
  const each = /** @type {ValueRules} */ (items);
  const fits = Array.isArray(value) && value.length >= fewest && value.length <= most
    && !value.some((item) => faultIn(each, item));
  const count = most === Infinity ? "" : `${fewest ? `${fewest} to` : "up to"} ${most} `;
  return fits ? undefined : `must be ${count}whole numbers${rangeOf(each)}, with commas between`;
}

/** @param {ValueRules} rules */
export function rangeOf({ minimum, maximum }) {
  if (minimum === undefined || maximum === undefined) return "";
  return ` from ${figure(minimum)} to ${figure(maximum)}`;
}

/**
 * "The option ask_partner needs teams." becomes "needs “Play in teams”".
 * @param {string} sentence The server's.
 * @param {GameRules} game
 */
export function withTitles(sentence, { options }) {
  /** @type {Map<string, string>} */
  const titles = new Map(options.flatMap(({ name, title, enum: choices = [] }) => [
    ...choices.map((choice) => [choice, inWords(name, choice)]),
    [name, title],
  ].map(([word, plain]) => [String(word), `“${plain}”`])));
  // A name of one word is also plain English, except where it is the subject or what is needed.
  const name = /\b[a-z]+_\w+|(?<=needs |to be |: )[a-z]+/g;
  return sentence.replace(/^The option \S+ |\.$/g, "")
    .replace(name, (word) => titles.get(word) ?? word);
}
