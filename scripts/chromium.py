"""Find and start the Chromium that the browser tests and the screenshots use."""

import os
import shutil

# The same engine without a window around it, which does a test in half the time.
SHELL = "chromium-headless-shell"
NAMES = (SHELL, "chromium", "chromium-browser", "google-chrome")
# Not localhost, which browsers trust as they do HTTPS: a phone gets no such favours.
HOST = "scorekeeper.test"
ARGUMENTS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--enable-bfcache",  # The shell has no back/forward cache unless it is asked.
    # Fewer processes to start, and less to talk about between them.
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2,RenderDocument:level/crashed-frame",
    "--renderer-process-limit=1",
    "--js-flags=--no-opt --no-maglev",  # No page lives long enough for optimising to pay.
]


def installed() -> str | None:
    """None leaves it to Playwright's own download."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
