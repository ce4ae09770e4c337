"""The options that commands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from scorekeeper.games import GAMES
from scorekeeper.store.database import db
from scorekeeper.web.app import create_app
from scorekeeper.web.settings import Settings

data = click.option(
    "--data", envvar="SCOREKEEPER_DATA", metavar="DIR", help="The folder that holds the data."
)
database = click.option(
    "--database",
    envvar="SCOREKEEPER_DATABASE",
    metavar="URL",
    help="A postgresql:// URL, in place of the SQLite file in the data folder.",
)
book = click.option("--book", metavar="NAME", help="Which scorebook, by name or key.")
game = click.option("--game", required=True, type=click.Choice(list(GAMES), case_sensitive=False))
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def with_database(command: Callable[..., None]) -> Callable[..., None]:
    """Take --data and --database, and run the command with that database open."""

    @data
    @database
    @wraps(command)
    def opened(data: str | None, database: str | None, **arguments: Any) -> None:
        with create_app(Settings(data, database)).app_context():
            try:
                command(**arguments)
            finally:
                db.session.close()
                db.engine.dispose()

    return opened
