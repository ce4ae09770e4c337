// The parts of the page that the server draws: the scores, the status line and the dock.
const part = (id, within = document) => within.querySelector(`#${id}`);

export const sheet = {
  get tag() {
    return part("status").dataset.tag;
  },

  get state() {
    return JSON.parse(part("status").dataset.state);
  },

  // Put in a newer table without moving anything that the reader is using.
  replace(html) {
    const fresh = new DOMParser().parseFromString(html, "text/html");
    const [scores, status, dock] = ["scores", "status", "dock"].map((id) => part(id));
    const wasOver = scores.classList.contains("over");
    const undoHadFocus = status.contains(document.activeElement);
    const { scrollTop } = scores;
    for (const { id } of scores.querySelectorAll("details[id][open]")) part(id, fresh)?.setAttribute("open", "");
    scores.className = part("scores", fresh).className;
    scores.replaceChildren(...part("scores", fresh).childNodes);
    scores.scrollTop = scrollTop;
    status.replaceWith(part("status", fresh));
    if (undoHadFocus) part("status").querySelector("button")?.focus();
    if (dock.dataset.shape !== part("dock", fresh).dataset.shape) dock.replaceWith(part("dock", fresh));
    if (!wasOver && scores.classList.contains("over")) {
      celebrate(part("dock"));
      scores.scrollTop = 0;
    }
    this.follow();
    announce();
  },

  // Keep the latest line in view, unless the reader has scrolled away from it.
  follow(always = false) {
    following ||= always;
    const scores = part("scores");
    if (following && !scores.classList.contains("over")) scores.scrollTop = scores.scrollHeight;
  },
};

let following = true;
const scores = part("scores");
const away = () => (following = scores.scrollHeight - scores.scrollTop - scores.clientHeight < 30);
for (const gesture of ["wheel", "touchmove", "keyup", "pointerup"]) {
  scores.addEventListener(gesture, () => setTimeout(away, 300), { passive: true });
}
scores.addEventListener("click", ({ target }) => {
  const line = target.closest("summary")?.parentNode;
  if (!line) return;
  following = false;
  scores.style.scrollPaddingTop = `${scores.firstElementChild.offsetHeight}px`;
  setTimeout(() => line.scrollIntoView({ block: "nearest" }));
});
new ResizeObserver(() => sheet.follow()).observe(scores);

function celebrate(dock) {
  dock.classList.add("just-won");
  // Its buttons appear under the thumb that saved the hand, which may tap twice.
  for (const button of dock.querySelectorAll("button")) {
    button.disabled = true;
    setTimeout(() => (button.disabled = false), 800);
  }
}

// A screen reader hears the new totals, not the whole sheet again.
function announce() {
  const totals = [...scores.querySelectorAll(".side")].map((side) => side.innerText.replace(/\s+/g, " "));
  part("heard").textContent = totals.join(". ");
}
