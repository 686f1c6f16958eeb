// Halli Galli Junior's clowns. Each holds up a ball with its colour's symbol, the same as on the OLED.
// A happy clown has a hat and a smile; a sad one has neither.

const INK = "#33202a";
const SKIN = "#fff1e0";
const SAD = "sad-";

// Symbols are drawn around (0, 0), and reach about 14 each way.
const TREE = "M0-15 14 11h-28z";
const HEART = "M0 14C-22-1-12-19 0-7 12-19 22-1 0 14z";
const MOON = "M4-14A14.5 14.5 0 1 0 13 7 12 12 0 0 1 4-14z";
const DROP = "M0-16C4-8 11-3 11 4a11 11 0 0 1-22 0C-11-3-4-8 0-16z";
const STAR = "M0-16 4.5-6 15.5-5 7 2.5 9.5 13 0 7.5-9.5 13-7 2.5-15.5-5-4.5-6z";
const SQUARE = "M-11.5-11.500h23v23h-23z";
const RING = "M0-14a14 14 0 0 0 0 28 14 14 0 0 0 0-28zM0-7a7 7 0 0 1 0 14A7 7 0 0 1 0-7z";
const CROSS = "M-4.5-14h9v9.500H14v9H4.500V14h-9V4.500H-14v-9h9.500z";
const WAVE = "q3.25-4 6.5 0t6.5 0 6.5 0 6.5 0v5q-3.25 4-6.5 0t-6.5 0-6.5 0-6.5 0z";
const WAVES = `M-13-11${WAVE}M-13-2.5${WAVE}M-13 6${WAVE}`;

const COLOURS = {
  green: { paint: "#35ad4b", symbol: TREE },
  pink: { paint: "#ff93c4", symbol: HEART },
  lilac: { paint: "#ab84ec", symbol: MOON },
  blue: { paint: "#2a6be6", symbol: DROP },
  yellow: { paint: "#ffd92b", symbol: STAR },
  red: { paint: "#df2a2e", symbol: SQUARE },
  orange: { paint: "#ff8a1c", symbol: RING },
  brown: { paint: "#8a5733", symbol: CROSS },
  turquoise: { paint: "#2ad4cf", symbol: WAVES },
};

export function paintClown(face) {
  const sad = face.startsWith(SAD);
  const { paint, symbol } = COLOURS[sad ? face.slice(SAD.length) : face];
  return `
    <rect x="4" y="4" width="92" height="118" rx="6" fill="${paint}"/>
    ${sad ? RAIN : SUNBEAMS}
    <g stroke="${INK}" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round">
      <path d="M17 121c0-30 12-46 33-46s33 16 33 46z" fill="${INK}" fill-opacity=".2"/>
      <path d="M31 69q-9 7 0 9 3 7 10 1h18q7 6 10-1 9-2 0-9z" fill="#fff"/>
      ${sad ? SAD_HEAD : happyHead(paint)}
      <circle cx="50" cy="99" r="21" fill="#fff"/>
      <g fill="${SKIN}"><circle cx="27" cy="103" r="5.5"/><circle cx="73" cy="103" r="5.5"/></g>
      <path transform="translate(50 99)" d="${symbol}" fill="${paint}" stroke-width="1.2"/>
    </g>`;
}

const SUNBEAMS = `
  <path d="M50 56 14 4h18zM50 56 68 4h18zM50 56 96 22v22zM50 56 4 22v22zM50 56 96 68v22zM50 56 4 68v22z"
        fill="#fff" opacity=".2"/>`;

const RAIN = `
  <path d="M16 13l-2 7M33 10l-2 7M52 11l-2 7M70 10l-2 7M87 14l-2 7M24 26l-2 7M79 27l-2 7M12 38l-2 7M90 40l-2 7"
        stroke="#fff" stroke-width="2.4" stroke-linecap="round" opacity=".7"/>`;

const HEAD = `<ellipse cx="50" cy="54" rx="23" ry="22" fill="${SKIN}"/>`;

const nose = (y) => `
  <circle cx="50" cy="${y}" r="4.8" fill="#f0392f"/>
  <circle cx="48.5" cy="${y - 1.5}" r="1.3" fill="#fff" stroke="none"/>`;

const happyHead = (paint) => `
  <path d="M33 38c-7-7-16-1-13 5-9 2-8 12-2 14-2 8 9 11 13 5h38c4 6 15 3 13-5 6-2 7-12-2-14 3-6-6-12-13-5z"
        fill="#fff"/>
  ${HEAD}
  <path d="M35 35 52 11l13 24z" fill="#fff"/>
  <path d="m44.5 21.5 13.5.5 3.5 6.5-22-.200z" fill="${paint}"/>
  <rect x="30" y="33" width="40" height="6.5" rx="3.2" fill="${INK}"/>
  <circle cx="52" cy="10.5" r="4" fill="#fff"/>
  <g fill="#ffb0a3" stroke="none"><circle cx="33.5" cy="56" r="4"/><circle cx="66.5" cy="56" r="4"/></g>
  <path d="M37 49q4-6 8 0M55 49q4-6 8 0" fill="none" stroke-width="2.4"/>
  <path d="M36.5 59q13.5 5 27 0C62 76 38 76 36.5 59z" fill="${INK}"/>
  <path d="M43.5 69q6.5-6 13 0-6.5 4-13 0z" fill="#ff7d7d" stroke="none"/>
  ${nose(55)}`;

const SAD_HEAD = `
  <path d="M31 42c-11 1-14 14-14 25q4 1 6-3 3 4 8 0h38q5 4 8 0 2 4 6 3c0-11-3-24-14-25z" fill="#fff"/>
  ${HEAD}
  <path d="M50 32q-1-7-7-5M50 32q2-8 8-5" fill="none"/>
  <path d="M35 45q6 0 10-5M65 45q-6 0-10-5" fill="none" stroke-width="2"/>
  <g fill="${INK}"><circle cx="41" cy="49.5" r="1.9"/><circle cx="59" cy="49.5" r="1.9"/></g>
  <path d="M65 53c-5 7-2 9 0 9s5-2 0-9z" fill="#8fd6ff" stroke-width="1"/>
  <path d="M40 70q10-12 20 0" fill="none" stroke-width="3.2"/>
  ${nose(55)}`;
