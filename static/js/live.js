// Talking to the server, and keeping up with it.
const BUILD = import.meta.url.split("/").at(-3);
const SECOND = 1000;
const IDLE_AFTER = 2 * 3600 * SECOND;

// Resolves to null when the server cannot be reached, or when something else answers for it.
export async function ask(url, options = {}, seconds = 3) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), seconds * SECOND);
  try {
    const headers = { Accept: "application/json", ...options.headers };
    const answer = await fetch(url, { ...options, headers, cache: "no-store", signal: stop.signal });
    const build = answer.headers.get("Scorekeeper-Build");
    const text = await answer.text();
    if (!build) return null;
    const { status } = answer;
    if (status >= 400) return { status, ...JSON.parse(text) };
    return { status, text, tag: answer.headers.get("ETag"), outdated: build !== BUILD };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

export const poll = (url, tag) => ask(url, { headers: tag ? { "If-None-Match": tag } : {} });

// Runs `step` every second while the page is in view. It returns true when something changed.
export function keepUp(step) {
  let active = Date.now();
  let timer, running;
  async function run() {
    clearTimeout(timer);
    if (document.hidden || running) return;
    const started = Date.now();
    running = true;
    try {
      if (await step()) active = started;
    } finally {
      running = false;
      const pause = started - active > IDLE_AFTER ? 5 * SECOND : SECOND;
      timer = setTimeout(run, pause - (Date.now() - started));
    }
  }
  function wake() {
    active = Date.now();
    if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
    run();
  }
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pointerdown", () => (active = Date.now()));
  wake();
}
