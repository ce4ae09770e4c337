// Finding elements of a known type.

/** @template {Element} T
 * @param {string} selector @param {new () => T} type @param {ParentNode} within */
export const findAll = (selector, type, within = document) =>
  /** @type {T[]} */ ([...within.querySelectorAll(selector)].filter((e) => e instanceof type));

/** @template {Element} T
 * @param {string} selector @param {new () => T} type @param {ParentNode} within */
export function find(selector, type, within = document) {
  const [found] = findAll(selector, type, within);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

/** Reduce a name to what two spellings of it share. @param {string} name */
export const nameKey = (name) => name.normalize("NFKC").toLowerCase().replace(/\s/g, "");
