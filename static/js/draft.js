// The hand being entered. It is kept as what this phone tapped, laid over what the table knows:
// the deal, and the bids from another phone.
import { same, stored } from "./tools.js";

export class Draft {
  constructor(gameId) {
    this.store = stored(`draft:${gameId}`);
    this.kept = this.store.get();
  }

  // `next` is the hand that the table is on. A draft for an earlier one was overtaken by another
  // phone, and stays as it was, so that saving it shows both.
  follow(next) {
    this.next = next;
    if (this.kept && !this.overtaken) this.keep(this.values, next);
  }

  get overtaken() {
    return Boolean(this.kept) && this.kept.place.hand < this.next.hand;
  }

  get place() {
    return this.overtaken ? this.kept.place : this.next;
  }

  get values() {
    return { ...this.place.known, ...this.kept?.own };
  }

  keep(values, { number, hand, known } = this.place) {
    const names = Object.keys({ ...known, ...values });
    const differing = names.filter((name) => !same(values[name] ?? [], known[name] ?? []));
    const own = Object.fromEntries(differing.map((name) => [name, values[name] ?? []]));
    this.kept = differing.length ? { place: { number, hand, known }, own } : null;
    this.store.set(this.kept);
  }

  clear() {
    this.store.set((this.kept = null));
  }
}
