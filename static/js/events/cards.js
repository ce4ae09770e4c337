// Checks each paper card as it is typed.

/** Read one side's total; null while it is empty or not a number. @param {Element} row */
function totalOf(row) {
  const typed = /** @type {HTMLInputElement} */ (row.querySelector("[inputmode]")).value;
  const digits = typed.trim().replace("−", "-");
  if (!/^[-+]?\d+$/.test(digits)) return null;
  return row.querySelector("[value='-']:checked") ? -Math.abs(Number(digits)) : Number(digits);
}

/** Let a sign typed on a keyboard press the row's own key. @param {HTMLInputElement} box */
function moveSign(box) {
  const sign = /^[-+]/.exec(box.value.replace("−", "-"))?.[0];
  const key = box.closest(".signed")?.querySelector(`[value="${sign}"]`);
  if (!(key instanceof HTMLInputElement)) return;
  key.checked = true;
  box.value = box.value.slice(1);
}

/** @param {number} value */
const signed = (value) => (value > 0 ? `+${value}` : String(value).replace("-", "−"));

/** @param {HTMLElement} card */
function check(card) {
  const output = card.querySelector("output");
  if (!output) return;
  const rows = [...card.querySelectorAll(".signed")];
  const names = rows.map((row) => row.querySelector("legend")?.textContent);
  const totals = rows.map(totalOf);
  const typed = totals.filter((total) => total !== null);
  const sum = typed.reduce((a, b) => a + b, 0);
  const missing = totals.length - typed.length;
  const isOff = "zeroSum" in card.dataset && !missing && sum !== 0;
  if (!typed.length) output.value = "";
  else if (!("zeroSum" in card.dataset)) {
    const best = names.filter((_, side) => totals[side] === Math.max(...typed));
    output.value = missing ? "" : best.length > 1 ? "A tie" : `Winner: ${best[0]}`;
  } else if (missing === 1) {
    output.value = `To make zero, ${names[totals.indexOf(null)]} has ${signed(-sum)}`;
  } else if (missing) output.value = `${signed(sum)} so far`;
  else output.value = isOff ? `Adds up to ${signed(sum)}, not zero` : "Adds up to zero ✓";
  output.className = isOff ? "warning" : "";
  card.querySelector("[data-anyway]")?.toggleAttribute("hidden", !isOff);
}

/** @type {NodeListOf<HTMLElement>} */
const cards = document.querySelectorAll(".paper-card");
for (const card of cards) {
  card.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.inputMode) moveSign(target);
    check(card);
  });
  addEventListener("pageshow", () => check(card));
  check(card);
}

// Enter goes on to the next total, so that a whole round is typed without the mouse.
/** @type {HTMLInputElement[]} */
const boxes = [...document.querySelectorAll("input")].filter((box) => box.inputMode);
for (const [n, box] of boxes.entries()) {
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !boxes[n + 1]) return;
    event.preventDefault();
    boxes[n + 1].select();
  });
}
