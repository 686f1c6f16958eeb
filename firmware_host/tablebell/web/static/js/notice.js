// What goes with a notice: a lesson's cards and a dot for each of its pages, or the card that is being enrolled.

import { drawCard } from "./cards/index.js";
import { byId, element, redraw } from "./dom.js";

export function showNotice({ view, names, reading }) {
  const faces = reading?.card ? [reading.card] : view.cards;
  const drawCards = () => faces.map((face) => drawCard(view.game, face, names[face]));
  redraw(byId("lesson"), [view.game, faces, names], drawCards);

  const [page, pages] = view.page ?? [0, 0];
  const dot = (_, index) => Object.assign(element("i"), { className: index + 1 === page ? "here" : "" });
  redraw(byId("pages"), view.page, () => Array.from({ length: pages }, dot));
  byId("pages").setAttribute("aria-label", `Page ${page} of ${pages}`);
}
