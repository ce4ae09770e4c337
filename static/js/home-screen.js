// An iPhone's Home Screen app has no Back button, so a file must never open in place of the page.

/** Files whose share sheet did not open, kept for the next tap. @type {Map<string, File>} */
const fetched = new Map();

/** @param {HTMLAnchorElement} link */
async function fetchFile(link) {
  const response = await fetch(link.href);
  if (!response.ok) throw new Error("No file");
  const disposition = response.headers.get("Content-Disposition") ?? "";
  const name = /filename="?([^";]+)/.exec(disposition)?.[1] ?? link.pathname.split("/").pop();
  const content = await response.blob();
  return new File([content], String(name), { type: content.type });
}

/** @param {HTMLAnchorElement} link */
async function share(link) {
  const label = (link.dataset.label ??= link.textContent ?? "");
  link.textContent = label;
  try {
    const file = fetched.get(link.href) ?? (await fetchFile(link));
    fetched.set(link.href, file);
    await navigator.share({ files: [file] });
  } catch (error) {
    const reason = error instanceof Error ? error.name : "";
    // Safari opens the sheet only straight after a tap, and the file may have been slower.
    if (reason === "NotAllowedError") {
      link.textContent = `${label}: tap again`;
      return;
    }
    if (reason !== "AbortError") link.textContent = `${label}: not fetched`;
  }
  fetched.delete(link.href);
}

addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (event.defaultPrevented || !link || link.origin !== location.origin) return;
  if (!/\.\w+$/.test(link.pathname)) return;
  if (navigator.canShare?.({ files: [new File([], "sheet.pdf", { type: "application/pdf" })] })) {
    event.preventDefault();
    share(link);
  } else {
    // Plain HTTP has no share sheet. A new window comes with a Done button.
    link.removeAttribute("download");
    link.target = "_blank";
  }
});

export {};
