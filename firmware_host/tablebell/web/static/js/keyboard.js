// Keys become presses of the bells, and Yes, No and undo.

import { seatOf } from "./keys.js";

const VERBS = { y: "yes", enter: "yes", n: "no", escape: "no", u: "undo" };

export function listenToKeyboard(hands, send) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const act = actionOf(event);
    if (!act) return;
    event.preventDefault();
    if (!event.repeat) act();
  });

  addEventListener("keyup", (event) => {
    hands.release(event.code, event.timeStamp);
    if (event.key === " ") event.preventDefault(); // some browsers would click the button again
  });

  /** Enter and Space belong to the button that has the focus, if one has. */
  function actionOf({ code, key, target, timeStamp }) {
    const button = (key === "Enter" || key === " ") && target.closest?.("button");
    const seat = button ? Number(button.dataset.seat) : seatOf(code);
    if (seat) return () => hands.press(code, seat, timeStamp);
    if (button) return () => button.click();
    const verb = VERBS[key.toLowerCase()];
    return verb && (() => send({ verb }));
  }
}
