// Each seat has a bell on the box and a place in the tray. They are built once, so nothing moves under a finger.

import { makeBell, showBell } from "./bell.js";
import { byId, redraw } from "./dom.js";
import { makePlace, showPlace } from "./place.js";

export function showSeats(state) {
  const { seats } = state.view;
  const numbers = seats.map((seat) => seat.number);
  const [bells, places] = [byId("bells"), byId("places")];
  redraw(bells, numbers, () => numbers.map(makeBell));
  redraw(places, numbers, () => numbers.map(makePlace));
  byId("box").style.setProperty("--seats", seats.length);
  byId("box").classList.toggle("crowded", seats.length > 4);
  seats.forEach((seat, index) => {
    showBell(bells.children[index], seat, state.view);
    showPlace(places.children[index], seat, state);
  });
}
