// The hand being entered. It is kept as what this phone tapped, laid over what the table knows:
// the deal, and the bids from another phone.
import { sameValues, stored } from "./tools.js";

export function differences(values, base) {
  const names = Object.keys({ ...base, ...values });
  const differing = names.filter((name) => !sameValues(values[name], base[name]));
  return differing.length ? Object.fromEntries(differing.map((name) => [name, values[name] ?? []])) : null;
}

export class Draft {
  constructor(gameId) {
    this.store = stored(`draft:${gameId}`);
    this.kept = this.store.get();
    this.parked = {};
  }

  // `next` is the hand that the table is on. A draft for the one before was overtaken by another
  // phone, and stays as it was, so that saving it shows both. An older one was a stray tap.
  // True if the table has come back to a parked hand.
  follow(next) {
    this.next = next;
    if (this.kept?.place.hand < next.hand - 1) this.clear();
    if (this.kept && next.known && !this.overtaken) this.keep(this.values);
    const resumed = !this.kept && next.known && this.parked[next.hand];
    delete this.parked[next.hand];
    if (resumed) this.keep({ ...next.known, ...resumed });
    return Boolean(resumed);
  }

  get overtaken() {
    return this.kept?.place.hand < this.next.hand;
  }

  get place() {
    return this.overtaken ? this.kept.place : this.next;
  }

  get values() {
    return { ...this.place.known, ...this.kept?.own };
  }

  // A deal that was not set by hand is left to the rotation, wherever the hand ends up.
  entered(values) {
    const { dealer, sitting_out, ...rest } = values;
    return this.kept?.own.dealer || this.kept?.own.sitting_out ? values : rest;
  }

  keep(values, { number, hand, known } = this.place) {
    const own = differences(values, known);
    this.store.set((this.kept = own && { place: { number, hand, known }, own }));
  }

  moveToNextHand() {
    this.keep({ ...this.next.known, ...this.kept.own }, this.next);
  }

  // Set it aside until the table is on this hand again.
  park() {
    if (!this.overtaken) this.parked[this.next.hand] = differences(this.values, this.next.blank);
    this.clear();
  }

  clear() {
    this.store.set((this.kept = null));
  }
}
