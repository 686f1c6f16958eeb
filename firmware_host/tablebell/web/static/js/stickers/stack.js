// The face-down stack in a game. The box says how many cards lie open but not which stickers they carry, so the
// stack follows that count: up for a tap, down for an undo, and to nothing when the piles are collected.

// A card that the box has not taken by now goes under the stack.
const PATIENCE_MS = 3000;

export class Stack {
  #covered; // top card first
  #open = []; // in the order they were laid, with null for a card that came from elsewhere
  #collected = []; // what lay open at each collection, since an undo or an overrule puts it back
  #drawn = null; // on its way to the box
  #drawnMs = 0;

  constructor(uids) {
    this.#covered = shuffled(uids);
  }

  get size() {
    return this.#covered.length;
  }

  /** The next sticker, unless there is none or the last is still on its way. */
  draw() {
    if (this.#drawn && performance.now() < this.#drawnMs + PATIENCE_MS) return null;
    if (this.#drawn) this.#covered.push(this.#covered.shift());
    this.#drawn = this.#covered[0] ?? null;
    this.#drawnMs = performance.now();
    return this.#drawn;
  }

  /** Piles of cards. A ring shows them as they were rung for, whatever has become of them. */
  followPiles({ seats, ring }) {
    const count = seats.reduce((sum, { place }) => sum + (place?.open_cards ?? 0), 0);
    if (ring?.right) this.collect();
    else if (!ring) this.#follow(count);
    else if (count > 0 && this.#open.length === 0) this.#putBack();
  }

  /** A board, whose first card sets the pieces and is no round. The box is `turning` one that it does not show yet. */
  followRounds({ board }, turning) {
    if (board || this.#open.length <= 1) this.#follow((board ? board.round + 1 : 0) + Number(turning));
  }

  collect() {
    if (this.#open.length === 0) return;
    this.#collected.push(this.#open);
    this.#covered.push(...shuffled(this.#open.filter(Boolean)));
    this.#open = [];
  }

  #follow(count) {
    if (!this.#drawn && this.#open.length === 0 && count === this.#collected.at(-1)?.length) this.#putBack();
    while (this.#open.length < count) {
      this.#open.push(this.#drawn);
      this.#covered = this.#covered.filter((uid) => uid !== this.#drawn);
      this.#drawn = null;
    }
    this.#covered.unshift(...this.#open.splice(count).filter(Boolean));
  }

  #putBack() {
    this.#open = this.#collected.pop() ?? [];
    this.#covered = this.#covered.filter((uid) => !this.#open.includes(uid));
  }
}

function shuffled(items) {
  const keyed = items.map((item) => [Math.random(), item]);
  return keyed.sort(([a], [b]) => a - b).map(([, item]) => item);
}
