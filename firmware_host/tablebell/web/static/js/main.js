// The virtual table. It holds no rules: gestures go to the box, and the page shows the state that comes back.

import { showBoard } from "./board.js";
import { showCaption } from "./caption.js";
import { byId, setText } from "./dom.js";
import { Hands } from "./hands.js";
import { listenToKeyboard } from "./keyboard.js";
import { isKeyed } from "./keypad.js";
import { showMenu } from "./menu.js";
import { showNotice } from "./notice.js";
import { showPicture } from "./oled.js";
import { listenToPointers } from "./pointers.js";
import { showSeats } from "./seats.js";
import { Socket } from "./socket.js";
import { Speaker } from "./speaker.js";
import { Pad } from "./stickers/pad.js";

const socket = new Socket({ onState: show, onLost: showLost });
const pad = new Pad((gesture) => socket.send(gesture));
const send = (gesture) => pad.relay(gesture);
const hands = new Hands(send, byId("bells"));
const speaker = new Speaker(byId("mute"));

listenToKeyboard(hands, send, () => byId("box").hasAttribute("data-keyed"), pad);
listenToPointers(hands, send);

function show(state) {
  byId("box").dataset.scene = state.view.scene;
  byId("box").toggleAttribute("data-live", state.view.live);
  byId("box").toggleAttribute("data-keyed", isKeyed(state.view));
  setText(byId("offline"), "");
  showPicture(state.oled);
  showSeats(state);
  showCaption(state);
  showNotice(state);
  showBoard(state.view, send);
  showMenu(state.view.menu, (number) => send({ verb: "pick", number }));
  pad.show(state);
  speaker.follow(state.sound);
}

function showLost() {
  setText(byId("offline"), "Lost the box. Reconnecting…");
  hands.releaseAll();
  speaker.forget();
  pad.forget();
}
