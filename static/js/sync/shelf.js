/** JSON in `localStorage`. What the browser refuses to store lasts as long as the page. */
export class Shelf {
  /** @type {Record<string, string>} */
  unstored = {};

  /** @param {Storage} [storage] */
  constructor(storage) {
    this.storage = storage;
  }

  /** @param {string} key */
  get(key) {
    return JSON.parse(this.unstored[key] ?? this.storage?.getItem(key) ?? "null");
  }

  /** @param {string} key @param {unknown} value */
  set(key, value) {
    this.unstored[key] = JSON.stringify(value);
    try {
      this.storage?.setItem(key, this.unstored[key]);
      if (this.storage) delete this.unstored[key];
    } catch {}
  }

  /** @param {string} key */
  remove(key) {
    delete this.unstored[key];
    this.storage?.removeItem(key);
  }

  /** @param {string} prefix */
  keys(prefix) {
    const keys = new Set([...Object.keys(this.storage ?? {}), ...Object.keys(this.unstored)]);
    return [...keys].filter((key) => key.startsWith(prefix)).sort();
  }
}
