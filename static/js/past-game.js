// Hands that this phone has not sent yet are shown, and settled, on the table screen.
const { pastGame, live } = /** @type {HTMLElement} */ (document.querySelector("[data-past-game]"))
  .dataset;

/** @param {string} key */
const isWaiting = (key) => key.startsWith(`op:${pastGame}`) || key === `outbox:${pastGame}`;

// On pageshow, because Back can bring this page back without running it again.
addEventListener("pageshow", () => {
  if (live && Object.keys(localStorage).some(isWaiting)) location.replace(live);
});

// The game's menu asks for this.
if (location.hash === "#print") {
  history.replaceState(null, "", location.pathname + location.search);
  print();
}
