"""The whole URL map, filled in with things that exist."""

from typing import NamedTuple

from sqlalchemy import select

from scorekeeper.store.database import db
from scorekeeper.store.models import Base


class Route(NamedTuple):
    endpoint: str
    method: str
    url: str
    names_something: bool  # Its address names a game, a player or the like.

    @property
    def is_api(self):
        return self.url.startswith("/api/")


def routes(app, furnished):
    """A route with an argument that is not known here fails every test that walks the map."""
    choices = {"ending": "csv", "which": "score", "action": "archive", "kind": "spades"}
    arguments = {"filename": "icon.svg", **choices, **furnished}
    found = []
    for rule in app.url_map.iter_rules():
        url = rule.build({name: arguments[name] for name in rule.arguments})[1]
        names_something = bool(rule.arguments & set(furnished))
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            found.append(Route(rule.endpoint, method, url, names_something))
    return found


def everything_stored(app, book_id=None):
    """Every row; or with `book_id`, all but those that are plainly another scorebook's."""
    rows = {}
    with app.app_context():
        for name, table in Base.metadata.tables.items():
            query = select(table).order_by(*table.primary_key)
            owner = table.c.id if name == "books" else table.c.get("book_id")
            if book_id and owner is not None:
                query = query.where(owner == book_id)
            rows[name] = db.session.execute(query).all()
    return rows
