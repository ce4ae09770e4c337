"""Find and start the Chromium that the browser tests and the screenshots use."""

import os
import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome")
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
]


def installed() -> str | None:
    """None leaves it to Playwright's own download."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
