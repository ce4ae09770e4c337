// Back can bring a page out of memory as it was left, from before a correction.
addEventListener("pageshow", (event) => {
  if (event.persisted && navigator.onLine) location.reload();
});
