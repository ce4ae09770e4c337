"""Imported by the process that servers are forked from, to do once what each would do again."""

import gc
import re
from tempfile import TemporaryDirectory

from scorekeeper import cli  # noqa: F401
from scorekeeper.scorebook import books
from scorekeeper.store.database import db
from scorekeeper.web.app import create_app
from scorekeeper.web.settings import Settings
from tests.support import compiled
from tests.support.client import SHEEPSHEAD_HAND, SPADES_HAND, Phone, Script


def use_the_app(folder):
    app = create_app(Settings(folder))
    with app.app_context():
        key = books.add("Family").score_key
    api, phone = Script(app, key), Phone(app, key)
    for game, hand in (("spades", SPADES_HAND), ("sheepshead", SHEEPSHEAD_HAND)):
        path = f"/games/{api.start(game, entries=[hand])['id']}"
        phone.get(f"{path}/held")
        for address in re.findall(r'"(/static/.+?)"', phone.get(path).text):
            phone.get(address, buffered=True, headers={"Accept-Encoding": "gzip"})
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
    with app.app_context():
        db.engine.dispose()


compiled.share_between_apps()
with TemporaryDirectory() as folder:
    use_the_app(folder)
gc.freeze()
