"""The data folder, and the secret kept in it."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs

from scorekeeper.errors import Unavailable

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
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Unavailable(
            f"Cannot write to the data folder {folder} ({error.strerror}); "
            "choose another with --data."
        ) from None
    return folder


def secret(folder: Path) -> str:
    if given := os.environ.get("SCOREKEEPER_SECRET"):
        return given
    path = folder / "secret"
    if not path.exists() or not path.stat().st_size:
        # Opened to append, so that two first starts at once agree on the first line.
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), "w") as file:
            file.write(f"{secrets.token_hex(32)}\n")
            file.flush()
            os.fsync(file.fileno())
    return path.read_text().partition("\n")[0]
