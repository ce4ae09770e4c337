"""The data folder, and the secret kept in it."""

import os
import secrets
from pathlib import Path

import platformdirs

from scorekeeper.errors import Unavailable
from scorekeeper.store.copies import copies_folder
from scorekeeper.text import listed

DATABASE_NAME = "scorekeeper.sqlite"
PACKAGE = Path(__file__).resolve().parent.parent
# In a wheel the templates and static files are inside the package; in a checkout, beside it.
IN_CHECKOUT = (PACKAGE.parent / "pyproject.toml").is_file() and (
    PACKAGE.parent / "templates"
).is_dir()
ROOT = PACKAGE.parent if IN_CHECKOUT else PACKAGE


def data_folder(chosen: str | Path | None) -> Path:
    default = (
        ROOT / "instance" if IN_CHECKOUT else platformdirs.user_data_path("scorekeeper", False)
    )
    folder = Path(chosen or default).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Not `tempfile`, which on Windows tries name after name in a folder it cannot write to.
        trial = folder / f".trial-{secrets.token_hex(8)}"
        trial.touch()
        trial.unlink()
    except OSError as error:
        raise Unavailable(
            f"Cannot write to the data folder {folder} ({error.strerror}); "
            "choose another with --data."
        ) from None
    return folder


def create_if_new(database: Path) -> None:
    """Make the SQLite file on a first run. Refuse if it is missing from among earlier data.

    SQLite would discard the `-wal` file of a missing database, and the latest hands with it.
    """
    signs = [Path(f"{database}-wal"), Path(f"{database}-shm")]
    signs = [path for path in signs if path.exists()]
    if database.name == DATABASE_NAME and any(copies_folder(database).glob("*.sqlite")):
        signs.append(copies_folder(database))
    if database.exists() and database.stat().st_size:
        return
    if signs:
        raise Unavailable(
            f"{database} is missing or empty, but its folder holds earlier data "
            f"({listed(path.name for path in signs)}), so nothing was touched. Put the file back; "
            "or move those out of the folder, and then either start afresh or copy a daily copy "
            f"to {database.name}."
        )
    database.touch(mode=0o600)


def secret(folder: Path) -> str:
    if chosen := os.environ.get("SCOREKEEPER_SECRET"):
        return chosen
    path = folder / "secret"
    if not path.exists() or not path.stat().st_size:
        # Opened to append, so that two first starts at once agree on the first line.
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), "w") as file:
            file.write(f"{secrets.token_hex(32)}\n")
            file.flush()
            os.fsync(file.fileno())
    return path.read_text().partition("\n")[0]
