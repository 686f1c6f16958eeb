// Which key rings which bell. Keys go by their place on the keyboard, whatever is printed on them.

// Left to right like the bells, a hand's width apart, and clear of Y, N, U and the digits.
const SPREAD = [
  { code: "KeyA", cap: "A" },
  { code: "KeyV", cap: "V" },
  { code: "KeyL", cap: "L" },
  { code: "ArrowRight", cap: "→" },
];

// What this keyboard prints on them, where the browser will say.
const layout = await navigator.keyboard?.getLayoutMap().catch(() => null);

/** The seat that a key rings, or 0. */
export function seatOf(code) {
  const digit = /^(?:Digit|Numpad)([1-8])$/.exec(code);
  return digit ? Number(digit[1]) : SPREAD.findIndex((key) => key.code === code) + 1;
}

/** What is printed on a seat's keys, the handiest first. */
export function capsOf(seat) {
  const key = SPREAD[seat - 1];
  return key ? [layout?.get(key.code)?.toUpperCase() ?? key.cap, `${seat}`] : [`${seat}`];
}
