// Halli Galli's fruit, laid out like the pips of a die. Each has a shape of its own, as well as a colour.

const INK = "#33202a";
const LEAF = "#35ad4b";

// Drawn around (0, 0), and reaching about 18 each way.
const FRUITS = {
  banana: `
    <path d="M10-17l5-1 .5 6C21 7 3 21-16 13l-2-4C-3 8 9 1 10.5-11z" fill="#ffd92b"/>
    <path d="M13-7C13 5 2 13-11 11.5" fill="none" stroke="#d99a1c" stroke-width="1.2"/>
    <path d="M10-17l5-1 .3 3.5-5 .8z" fill="#8a5733"/>`,
  strawberry: `
    <path d="M0 18C-7 16-15 4-15-4c0-11 30-11 30 0 0 8-8 20-15 22z" fill="#e8302f"/>
    <path d="M0-13l-11-2 4 5-5 4 8-1 4 5 4-5 8 1-5-4 4-5zv-5" fill="${LEAF}" stroke-width="1.2"/>
    <path d="M-9-1v1.5M9-1v1.5M-3 2v1.5M3 2v1.5M-6 7v1M6 7v1M0 10v1.5" stroke="#fff0b8"/>`,
  lime: `
    <circle r="16" fill="#2f9e44"/>
    <circle r="12.5" fill="#a5e04a" stroke="#f4ffd9"/>
    <path d="M-12 0h24M0-12v24M-8.5-8.5l17 17M8.5-8.5l-17 17" stroke="#f4ffd9"/>`,
  plum: `
    <g transform="rotate(24)">
      <ellipse cy="3" rx="12" ry="15" fill="#6b35a8"/>
      <path d="M0-12q8 13 1 29M0-12l-1-6" fill="none"/>
      <path d="M-1-15q-6-7-14-1 7 6 14 1z" fill="${LEAF}" stroke-width="1.2"/>
      <path d="M-5-5q-3 4-3 9" fill="none" stroke="#cdb0f2" stroke-width="2.4"/>
    </g>`,
};

const LAYOUTS = {
  1: { scale: 1.9, spots: [[50, 63]] },
  2: { scale: 1.4, spots: [[38, 36], [62, 90]] },
  3: { scale: 1.1, spots: [[28, 27], [50, 63], [72, 99]] },
  4: { scale: 1.1, spots: [[28, 35], [72, 35], [28, 91], [72, 91]] },
  5: { scale: 1.05, spots: [[27, 27], [73, 27], [50, 63], [27, 99], [73, 99]] },
};

export function paintFruit(face) {
  const [count, fruit] = face.split("-");
  const { scale, spots } = LAYOUTS[count];
  const pip = ([x, y]) => `<g class="pip" transform="translate(${x} ${y}) scale(${scale})">${FRUITS[fruit]}</g>`;
  return `
    <rect x="4" y="4" width="92" height="118" rx="6" fill="#fff8e8"/>
    <g stroke="${INK}" stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round">${spots.map(pip).join("")}</g>`;
}
