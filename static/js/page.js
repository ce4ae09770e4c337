// What every page does.
import { element, stored } from "./tools.js";

// A game belongs to the day on which the table played it, wherever the server is.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `zone=${zone}; path=/; max-age=31536000; samesite=lax`;

for (const card of document.querySelectorAll("[data-game]")) {
  const waiting = stored(`outbox:${card.dataset.game}`).get()?.length;
  if (waiting) card.append(element("span", "warning", `${waiting} not saved yet: open this game`));
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.onclick = () => {
    document.getElementById(button.dataset.copy).select();
    // Plain HTTP has no navigator.clipboard; this works everywhere.
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected: copy it now";
  };
}

for (const button of document.querySelectorAll("[data-share]")) {
  const text = document.getElementById(button.dataset.share).value;
  button.hidden = !navigator.share;
  button.onclick = () => navigator.share({ text }).catch(() => {});
}
