"""Hold the whole API to its OpenAPI document with a seeded Schemathesis run. `.ci/run` runs this.

The server is the real one, on loopback. Each request gets a new game or event to act on, and the
run fails unless every operation succeeded at least once, so it cannot pass on refusals alone.
"""

import sys
import tempfile
from collections import Counter
from contextlib import chdir
from pathlib import Path

import schemathesis
from schemathesis.cli import schemathesis as command

from tests.api.scenes import Scenes
from tests.support.server import Server

OPTIONS = (
    *("--seed=1", "--max-examples=40", "--generation-database=none", "--no-shrink"),
    *("--phases=examples,coverage,fuzzing", "--continue-on-failure", "--checks=all"),
    # A schema cannot say that tricks add up to 13, so a well-formed request may be refused.
    "--exclude-checks=positive_data_acceptance",
)


def fuzz(server, more_options):
    """Return Schemathesis's exit status, and the operations that never succeeded."""
    scenes, asked, succeeded = Scenes(server), Counter(), set()

    @schemathesis.hook
    def before_call(context, case, kwargs):
        label = case.operation.label
        if case.meta.generation.mode.is_positive:
            asked[label] += 1
        scenes.prepare(case, is_first=case.meta.generation.mode.is_positive and asked[label] == 1)

    @schemathesis.hook
    def after_call(context, case, response):
        if response.status_code < 300:
            succeeded.add(case.operation.label)

    document = f"http://127.0.0.1:{server.port}/api/openapi.json"
    key = f"--header=Authorization: Bearer {server.key}"
    try:
        command.main(["run", document, key, *OPTIONS, *more_options])
    except SystemExit as end:
        return end.code, sorted(asked.keys() - succeeded)


def main():
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder) / "data")
        try:
            with chdir(folder):  # Schemathesis leaves its caches where it runs.
                status, never = fuzz(server, sys.argv[1:])
        finally:
            server.kill()
            print(server.log.read_text())
    return status or (f"Never succeeded: {', '.join(never)}" if never else 0)


if __name__ == "__main__":
    sys.exit(main())
