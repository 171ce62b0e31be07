// The drawings, on a card of 100 by 140. A shape is a path and the class that colours it.

/** @typedef {[path: string, ink: string][]} Drawing */

/** Each is 20 across, around the origin. @type {Record<string, string>} */
export const SUIT_PATHS = {
  C: "M0-10.5a4.9 4.9 0 0 1 3.9 7.8a4.9 4.9 0 1 1-3 6.6Q1.2 8.5 4 10.5H-4Q-1.2 8.5-.9 3.9a4.9 4.9 0 1 1-3-6.6A4.9 4.9 0 0 1 0-10.5z",
  D: "M0-11Q3.6-5 8.5 0Q3.6 5 0 11Q-3.6 5-8.5 0Q-3.6-5 0-11z",
  H: "M0 10.5C-3 5-10 1-10-4.6C-10-10.6-1.6-11.6 0-4.8C1.6-11.6 10-10.6 10-4.6C10 1 3 5 0 10.5z",
  S: "M0-11C3-6 9.5-2.5 9.5 2.6C9.5 7.6 3 8.4.9 4.2Q1.2 8.5 4 10.5H-4Q-1.2 8.5-.9 4.2C-3 8.4-9.5 7.6-9.5 2.6C-9.5-2.5-3-6 0-11z",
};

/** @param {number[]} rows */
const pairs = (...rows) => rows.flatMap((y) => [[38, y], [62, y]]);
/** @param {number[]} rows */
const middle = (...rows) => rows.map((y) => [50, y]);

/** @type {Record<string, number[][]>} */
export const PIPS = {
  2: middle(30, 110),
  3: middle(30, 70, 110),
  4: pairs(30, 110),
  5: [...pairs(30, 110), ...middle(70)],
  6: pairs(30, 70, 110),
  7: [...pairs(30, 70, 110), ...middle(50)],
  8: [...pairs(30, 70, 110), ...middle(50, 90)],
  9: [...pairs(26, 55, 85, 114), ...middle(70)],
  10: [...pairs(26, 55, 85, 114), ...middle(40.5, 99.5)],
};

/** @param {number} x @param {number} y @param {number} r */
const dot = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** @type {Drawing} */
const ROBE = [
  ["M27 70V60Q29 51 42 48H58Q71 51 73 60V70z", "robe"],
  ["M41 49H59L56 70H44z", "lining"],
  ["M37 50L42 48L46 70H41zM63 50L58 48L54 70H59z", "gold"],
  [dot(32, 62, 1.4) + dot(36, 66, 1.4) + dot(68, 62, 1.4) + dot(64, 66, 1.4), "pearl"],
  [dot(50, 60, 1.4) + dot(50, 66, 1.4), "gold"],
];

/** @type {Drawing} */
const FACE = [
  ["M46 44H54V50L50 54L46 50z", "skin"],
  ["M42 27H58V38Q57 46 50 47.5Q43 46 42 38z", "skin"],
  ["M44 32.5q2-1.2 4 0M52 32.5q2-1.2 4 0M50.3 35l-1.2 4.2h1.8", "line"],
  [dot(46.2, 35, 0.7) + dot(53.8, 35, 0.7), "pupil"],
];

/** @type {Drawing} */
const LIPS = [["M47.5 42.3q2.5-1 5 0q-2.5 2.4-5 0", "lips"]];

/** Upper halves, which are turned over for the lower. @type {Record<string, Drawing>} */
export const COURTS = {
  K: [
    ["M40 27Q35 40 37 47Q40 50 44 47H56Q60 50 63 47Q65 40 60 27z", "silver"],
    ...ROBE,
    ...FACE,
    ["M42 38Q45 43 50 40.5Q55 43 58 38Q60 50 50 57Q40 50 42 38z", "silver"],
    ["M47.5 44h5M47 47l1 4M53 47l-1 4", "line"],
    ["M40 28L37 17L44 22L50 14L56 22L63 17L60 28z", "gold"],
    ["M39.5 26H60.5L60 29H40z", "robe"],
    ["M67 52V24L68.5 19L70 24V52z", "silver"],
    ["M64.5 52h8v2.5h-2.7V61h-2.6V54.5H64.5z", "gold"],
  ],
  Q: [
    ["M41 26Q34 36 36 45Q33 50 35 55H65Q67 50 64 45Q66 36 59 26z", "hair"],
    ...ROBE,
    ...FACE,
    ...LIPS,
    ["M41 35Q41 26 50 26Q59 26 59 35Q54 32 50 28.5Q46 32 41 35z", "hair"],
    ["M41 27L39 19L45 22.5L50 17L55 22.5L61 19L59 27Q50 24.5 41 27z", "gold"],
    [dot(39, 18, 1.4) + dot(50, 16, 1.6) + dot(61, 18, 1.4), "pearl"],
    ["M68 42Q70 50 67 58", "line"],
    [dot(68, 36.5, 2) + dot(65.6, 39, 2) + dot(70.4, 39, 2) + dot(68, 41.5, 2), "lips"],
    [dot(68, 39, 1.3), "gold"],
  ],
  J: [
    ["M40 27Q36 38 37 44Q40 47 44 44H56Q60 47 63 44Q64 38 60 27z", "gold"],
    ...ROBE,
    ...FACE,
    ...LIPS,
    ["M41 48L46 47L50 54L45 56zM59 48L54 47L50 54L55 56z", "pearl"],
    ["M45 22Q38 13 30 16Q33 23 43 25z", "lining"],
    ["M39 28Q36 20 49 18.5Q65 18 63 25L60 28z", "robe"],
    ["M39 26.5H61V29.5H39z", "gold"],
    ["M68 30h1.4V62H68z", "gold"],
    ["M68.7 17Q73 27 68.7 33Q64.4 27 68.7 17z", "silver"],
  ],
};

/** @type {Drawing} */
export const JESTER = [
  ["M36 50L30 62L41 58L44 68L50 59L56 68L59 58L70 62L64 50L55 46H45z", "robe"],
  ["M45 47L44 68L50 59L56 68L55 47z", "lining"],
  ...FACE,
  ["M45.5 41q4.5 5.5 9 0z", "lips"],
  ["M44 28Q43 15 53 9Q52 19 57 28z", "lining"],
  ["M41 30Q38 22 30 29Q30 15 41 18Q48 21 50 28Q52 21 59 18Q70 15 70 29Q62 22 59 30z", "robe"],
  ["M41 27.5H59V30.5H41z", "gold"],
  [[[30, 31], [70, 31], [54, 8], [30, 63], [70, 63], [44, 69], [56, 69]]
    .map(([x, y]) => dot(x, y, 2)).join(""), "gold"],
];
