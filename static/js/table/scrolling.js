// The sheet keeps its latest line in view, unless the reader has scrolled away from it.

const NEAR_THE_END = 30;

/** @param {HTMLElement} scores */
export function followLastLine(scores) {
  let following = true;
  function keep() {
    if (following && !scores.classList.contains("over")) scores.scrollTop = scores.scrollHeight;
  }
  /** @param {Element} line */
  function show(line) {
    following = false;
    scores.style.scrollPaddingTop = `${scores.firstElementChild?.clientHeight}px`;
    line.scrollIntoView({ block: "nearest" });
  }
  function notePlace() {
    following = scores.scrollHeight - scores.scrollTop - scores.clientHeight < NEAR_THE_END;
  }
  for (const gesture of ["wheel", "touchmove", "keyup", "pointerup"]) {
    scores.addEventListener(gesture, () => setTimeout(notePlace, 300), { passive: true });
  }
  scores.addEventListener("click", ({ target }) => {
    const line = /** @type {Element} */ (target).closest("summary")?.parentElement;
    if (!line) return;
    following = false;
    setTimeout(() => show(line));
  });
  new ResizeObserver(keep).observe(scores);
  const toEnd = () => {
    following = true;
    keep();
  };
  return { keep, show, toEnd };
}
