// The running sum of a paper card.
import { find, findAll } from "./dom.js";

const form = find("form.paper", HTMLFormElement);
const [output] = findAll("[data-sum]", HTMLOutputElement);
const amounts = findAll(".signed [type=text]", HTMLInputElement);

/** @param {HTMLInputElement} amount */
function pointsOf(amount) {
  const points = Number(amount.value.replace("−", "-")) || 0;
  return amount.parentElement?.querySelector("[value='-']:checked") ? -Math.abs(points) : points;
}

function render() {
  if (!output) return;
  const sum = amounts.reduce((total, amount) => total + pointsOf(amount), 0);
  const signed = `${sum > 0 ? "+" : "−"}${Math.abs(sum)}`;
  output.value = sum ? `Adds up to ${signed}, not 0` : "Adds up to 0";
  output.classList.toggle("warning", sum !== 0);
}

// Enter goes down the card; in the last total it saves.
for (const [n, amount] of amounts.slice(0, -1).entries()) {
  amount.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    amounts[n + 1].focus();
  });
}

form.addEventListener("input", render);
addEventListener("pageshow", render);
render();
