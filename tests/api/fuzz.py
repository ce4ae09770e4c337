"""Hold the whole API to its OpenAPI document with a seeded Schemathesis run. `.ci/run` runs this.

The server is the real one, on loopback. Each request gets a real game or event to act on, and the
run fails unless every operation succeeded at least once, so it cannot pass on refusals alone.
"""

import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import schemathesis
from schemathesis.cli import schemathesis as command

from tests.api.scenes import Scenes
from tests.support.server import Server

SETTINGS = Path(__file__).resolve().with_name("schemathesis.toml")


def fuzz(server, more_options):
    """Return Schemathesis's exit status, and the operations that never succeeded."""
    scenes, asked, succeeded = Scenes(server), set(), set()

    @schemathesis.hook
    def before_call(context, case, kwargs):
        label, is_valid = case.operation.label, case.meta.generation.mode.is_positive
        asked.add(label)
        scenes.prepare(case, is_valid, must_work=is_valid and label not in succeeded)

    @schemathesis.hook
    def after_call(context, case, response):
        if response.status_code < 300:
            scenes.clear()
            if case.method == case.operation.method.upper():
                succeeded.add(case.operation.label)

    document = f"http://127.0.0.1:{server.port}/api/openapi.json"
    key = f"--header=Authorization: Bearer {server.key}"
    try:
        command.main([f"--config-file={SETTINGS}", "run", document, key, *more_options])
    except SystemExit as end:
        return end.code, sorted(asked - succeeded)


def main():
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder) / "data", None, "--trusted-proxy", "127.0.0.1", fresh=True)
        try:
            with chdir(folder):  # Schemathesis leaves its caches where it runs.
                status, never = fuzz(server, sys.argv[1:])
        finally:
            server.kill()
            print(server.log.read_text())
    return status or (f"Never succeeded: {', '.join(never)}" if never else 0)


if __name__ == "__main__":
    sys.exit(main())
