// Tapping players into their seats.
import { element } from "./tools.js";

const seating = document.querySelector(".seating");
const form = seating.closest("form");
const seats = [...seating.querySelectorAll("input")];
const regulars = [...seating.querySelectorAll(".regulars button")];
const pairs = document.querySelector("[data-pairs]");
const usualHint = pairs?.textContent;

const key = (name) => name.toLowerCase().replace(/\s/g, "");
const seated = () => seats.map((seat) => seat.value.trim()).filter(Boolean);
const seatOf = (name) => seated().findIndex((other) => key(other) === key(name));

function reseat(names) {
  seats.forEach((seat, n) => (seat.value = names[n] ?? ""));
  render();
}

function render() {
  const last = seats.map((seat) => Boolean(seat.value.trim())).lastIndexOf(true);
  seats.forEach((seat, n) => {
    const row = seat.parentNode;
    row.classList.toggle("later", n >= Math.max(seating.dataset.usual, last + 2));
    row.querySelector("[data-remove]").disabled = !seat.value;
    row.querySelector("[data-move]").disabled = !seat.value || n === 0;
    const dealer = form.elements.first_dealer?.options[n];
    if (dealer) Object.assign(dealer, { text: seat.value || `Seat ${n + 1}`, hidden: n > 0 && !seat.value });
  });
  for (const button of regulars) button.setAttribute("aria-pressed", seatOf(button.textContent) >= 0);
  for (const link of document.querySelectorAll("[data-keeps-seats]")) {
    const game = ["game", new URLSearchParams(link.search).get("game")];
    link.search = new URLSearchParams([game, ...seated().map((name) => ["seat", name])]);
  }
  if (pairs) showPairs(seated());
}

function showPairs(names) {
  const half = names.length / 2;
  if (form.elements.partners.value === "False") return pairs.replaceChildren("Everyone plays solo.");
  if (![2, 3].includes(half)) return pairs.replaceChildren(usualHint);
  const sides = names.slice(0, half).map((name, n) => element("b", "", `${name} & ${names[n + half]}`));
  pairs.replaceChildren(...sides.flatMap((side) => [" against ", side]).slice(1));
}

seating.addEventListener("click", ({ target }) => {
  const names = seats.map((seat) => seat.value);
  const at = seats.indexOf(target.parentNode.querySelector("input"));
  if (regulars.includes(target)) {
    const name = target.textContent;
    const taken = names.findIndex((other) => key(other) === key(name));
    const free = names.findIndex((other) => !other.trim());
    if (taken >= 0) names[taken] = "";
    else if (free >= 0) names[free] = name;
  } else if (target.matches("[data-remove]")) names.splice(at, 1);
  else if (target.matches("[data-move]")) names.splice(at - 1, 2, names[at], names[at - 1]);
  else return;
  reseat(names);
});

// Enter goes on to the next seat; in an empty one it starts the game.
seating.addEventListener("keydown", (event) => {
  const next = seats[seats.indexOf(event.target) + 1];
  if (event.key !== "Enter" || !seats.includes(event.target) || !event.target.value || !next) return;
  event.preventDefault();
  next.focus();
});

// Back may fetch the page afresh. It must still be the form that started the game.
if (form.elements.token) {
  form.elements.token.value = history.state?.token ?? form.elements.token.value;
  history.replaceState({ token: form.elements.token.value }, "");
}

form.addEventListener("input", render);
addEventListener("pageshow", render);
render();
