// The scorebook's players as keys: the recent ones at first, and anyone by typing.
import { find, findAll, nameKey } from "./dom.js";

const RECENT = 10;

/** Drop accents too, so that "zoe" finds Zoë. @param {string} text */
const loosely = (text) => nameKey(text).normalize("NFD").replace(/\p{M}/gu, "");

/** @param {HTMLFormElement} form @param {() => string[]} seated
 * @param {(name: string) => void} toggle */
export function offerRegulars(form, seated, toggle) {
  const finder = find(".finder", HTMLElement);
  const search = find("input", HTMLInputElement, finder);
  const everyone = find("[data-everyone]", HTMLButtonElement);
  const newcomer = find("[data-add]", HTMLButtonElement);
  const keys = findAll("[data-name]", HTMLButtonElement, finder);
  let shown = keys.length > RECENT + 2 ? RECENT : keys.length;
  search.hidden = shown === keys.length;

  function render() {
    const typed = search.value.trim();
    const taken = seated().map(nameKey);
    for (const [n, key] of keys.entries()) {
      const { name = "", nickname = "" } = key.dataset;
      const matches = [name, nickname].some((text) => loosely(text).includes(loosely(typed)));
      key.hidden = typed ? !matches : n >= shown;
      key.setAttribute("aria-pressed", String(taken.includes(nameKey(name))));
    }
    const known = [...taken, ...keys.map((key) => nameKey(key.dataset.name ?? ""))];
    newcomer.hidden = !typed || known.includes(nameKey(typed));
    newcomer.textContent = `Add “${typed}”`;
    newcomer.dataset.name = typed;
    everyone.hidden = Boolean(typed) || shown === keys.length;
  }

  /** @param {HTMLButtonElement} key */
  function press(key) {
    const { top } = finder.getBoundingClientRect();
    search.value = "";
    toggle(key.dataset.name ?? "");
    // The table above may have grown a row. The keys must stay under the finger.
    scrollBy(0, finder.getBoundingClientRect().top - top);
  }

  for (const key of [...keys, newcomer]) key.addEventListener("click", () => press(key));
  everyone.addEventListener("click", () => {
    shown = keys.length;
    render();
    keys[RECENT].focus();
  });
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const isFree = (/** @type {HTMLElement} */ key) => key.getAttribute("aria-pressed") !== "true";
    const first = [...keys, newcomer].find((key) => !key.hidden && isFree(key));
    if (first && search.value.trim()) press(first);
  });
  form.addEventListener("input", render);
  addEventListener("pageshow", render);
  render();
}
