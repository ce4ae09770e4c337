"""How one installation is set up."""

import os
from pathlib import Path
from typing import NamedTuple, Self
from urllib.parse import urlsplit

import click
from flask import current_app

from scorekeeper.errors import Malformed

MAX_REQUEST = 64 * 1024  # Bytes in a body that is not an upload.


class Settings(NamedTuple):
    data: str | Path | None = None
    database: str | None = None
    public_url: str | None = None
    trusted_proxy: str | None = None
    network_url: str | None = None  # Where phones can reach this machine, once it is serving.
    open: bool = False  # Any visitor may start a scorebook.

    @classmethod
    def from_environment(cls) -> Self:
        names = ("DATA", "DATABASE", "PUBLIC_URL", "TRUSTED_PROXY")
        chosen = {name.lower(): os.getenv(f"SCOREKEEPER_{name}") or None for name in names}
        return cls(**chosen, open=click.BOOL(os.getenv("SCOREKEEPER_OPEN") or False))

    def checked(self) -> Self:
        if self.public_url is None:
            return self
        url = urlsplit(self.public_url)
        if url.scheme not in ("http", "https") or not url.netloc or url.path.strip("/"):
            raise Malformed("Give the public URL like https://scores.example.org, with no path.")
        return self._replace(public_url=f"{url.scheme}://{url.netloc}")


def settings() -> Settings:
    chosen: Settings = current_app.config["SETTINGS"]
    return chosen
