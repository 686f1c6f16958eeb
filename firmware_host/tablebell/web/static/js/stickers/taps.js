// Taps on the stand-in reader, one at a time. The box answers each with a sound, and only then does the next go,
// so that it is known which sticker an answer is about.

const PATIENCE_MS = 5000;

// A new sticker must be read twice, and some readers report it only once a tap.
const AGAIN_MS = 1000;

export class Taps {
  #send;
  #listeners;
  #queue = []; // gestures. The first is a tap that awaits its answer.
  #soundId = null;
  #timer = null;

  constructor(send, listeners) {
    this.#send = send;
    this.#listeners = listeners;
  }

  get uids() {
    return this.#queue.map(({ uid }) => uid).filter(Boolean);
  }

  get isBusy() {
    return this.#queue.length > 0;
  }

  /** A gesture that is no tap only waits for the taps before it. */
  add(gesture) {
    if (this.#queue.push(gesture) === 1) this.#advance();
  }

  follow({ sound, reading }) {
    const isAnswered = sound.id !== this.#soundId;
    this.#soundId = sound.id;
    if (!this.isBusy) return;
    if (isAnswered) {
      const { uid } = this.#queue.shift();
      this.#advance();
      this.#listeners.onAnswer(uid);
    } else if (reading?.again) {
      this.#after(AGAIN_MS, () => this.#advance());
    }
  }

  clear() {
    this.#queue = [];
    clearTimeout(this.#timer);
  }

  #advance() {
    clearTimeout(this.#timer);
    while (this.isBusy && !this.#queue[0].uid) this.#send(this.#queue.shift());
    if (!this.isBusy) return;
    this.#send(this.#queue[0]);
    this.#after(PATIENCE_MS, () => {
      this.clear();
      this.#listeners.onSilence();
    });
  }

  #after(ms, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }
}
