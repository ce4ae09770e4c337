// Entries that the server has not confirmed yet, oldest first. Each is written here before it is
// sent, and leaves only on an answer of "saved" or by its owner's choice.
import { stored } from "./tools.js";

// crypto.randomUUID needs HTTPS.
const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Outbox {
  constructor(name) {
    this.store = stored(name);
  }

  // Read afresh each time, because another tab may share it.
  get items() {
    return this.store.get() ?? [];
  }

  write(items) {
    this.store.set(items.length ? items : null);
  }

  has({ id }) {
    return this.items.some((item) => item.id === id);
  }

  add(item, id = newId()) {
    this.write([...this.items, { ...item, id }]);
  }

  remove({ id }) {
    this.write(this.items.filter((item) => item.id !== id));
  }

  change({ id }, changes) {
    this.write(this.items.map((item) => (item.id === id ? { ...item, ...changes } : item)));
  }

  // Move everything that waits to the end of the sheet as it now stands.
  renumber({ number, hand }) {
    const place = ({ isHand }) => ({ number: number++, hand: isHand ? hand++ : hand });
    this.write(this.items.map((item) => ({ ...item, ...place(item), instead: null })));
  }
}

export const formOfItem = ({ id, number, values, button, instead }) =>
  formOf({ ...values, ...button, ...instead, id, number });

export function formOf(fields) {
  const form = new URLSearchParams({ csrf_token: document.querySelector("[name=csrf_token]").value });
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values ?? []].flat()) form.append(name, value);
  }
  return { method: "POST", body: form };
}
