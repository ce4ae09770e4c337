// Names are shortened only when there is no room, and never in the middle of a word.

const SMALLEST = 10;
const READABLE = 12;
const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/**
 * Measure a name's width, in multiples of its font size.
 * @param {string} text
 */
function widthOf(text) {
  ruler.font = "600 100px system-ui, sans-serif";
  return ruler.measureText(text).width / 99;
}

/**
 * Measure it on two lines, broken at the best space.
 * @param {string} text
 */
function widthOnTwoLines(text) {
  const words = text.split(" ");
  const broken = words.map((_, at) => [words.slice(0, at), words.slice(at)]);
  return Math.min(...broken.map((lines) => Math.max(...lines.map((w) => widthOf(w.join(" "))))));
}

/**
 * Leave out initials, which are the last resort.
 * @param {string[]} forms
 */
export function inWords(forms) {
  const words = forms[0].split(" ");
  /** @param {string} name */
  const isInitials = (name) => /^(\p{Lu}+\d*|.\d+)$/u.test(name) && !words.includes(name);
  return forms.filter((form) => !form.split(" & ").some(isInitials));
}

/**
 * Find the fewest pixels in which a name can still be read.
 * @param {string[]} forms
 */
export const leastRoom = (forms) => READABLE * Math.min(...inWords(forms).map(widthOnTwoLines));

/**
 * Choose a form of a name and a size: the longest that is nearly full size, or else the largest.
 * @param {string[]} forms From the longest to the shortest.
 * @param {number} room
 * @param {number} size
 * @returns {[string, number]}
 */
function choose(forms, room, size) {
  for (const form of inWords(forms)) {
    const fitting = room / widthOf(form);
    if (fitting >= 0.88 * size) return [form, Math.min(size, fitting)];
  }
  /** @type {(form: string) => [string, number]} */
  const squeezed = (form) => {
    const onTwoLines = Math.min(0.85 * size, room / widthOnTwoLines(form));
    return [form, Math.min(size, Math.max(room / widthOf(form), onTwoLines))];
  };
  const [best] = inWords(forms)
    .map(squeezed)
    .reverse()
    .sort((a, b) => b[1] - a[1]);
  return best[1] >= SMALLEST ? best : squeezed(forms[forms.length - 1]);
}

/**
 * Fill each element that has `data-forms` with the form of its name that suits its width.
 * @param {ParentNode} within
 */
export function fitNames(within) {
  const names = [
    .../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll("[data-forms]")),
  ];
  for (const name of names) name.style.fontSize = "";
  const chosen = names.map((name) => {
    const size = parseFloat(getComputedStyle(name).fontSize);
    return choose(JSON.parse(name.dataset.forms ?? ""), name.clientWidth - 1, size);
  });
  chosen.forEach(([form, size], n) => {
    if (names[n].textContent !== form) names[n].textContent = form;
    names[n].style.fontSize = `${Math.max(size, SMALLEST - 1)}px`;
  });
}
