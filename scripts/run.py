"""Install what is needed, then run `scorekeeper` with the arguments given."""

import os
import re
import subprocess
import sys

from bootstrap import PROGRAMS, install

wanted = " ".join([*sys.argv, os.environ.get("SCOREKEEPER_DATABASE", "")])
is_postgres = re.search(r"postgres(ql)?(\+\w+)?://", wanted)
install("--no-dev", *(["--extra", "postgres"] if is_postgres else []))

command = [str(PROGRAMS / "python"), "-m", "scorekeeper", *sys.argv[1:]]
if os.name != "nt":
    os.execv(command[0], command)  # So that a signal to this process reaches the server.
try:
    sys.exit(subprocess.call(command))
except KeyboardInterrupt:
    sys.exit(0)
