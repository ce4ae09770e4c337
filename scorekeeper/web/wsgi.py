"""The entry point for another WSGI server: `scorekeeper.web.wsgi:app`."""

from scorekeeper.web.app import create_app
from scorekeeper.web.settings import Settings

app = create_app(Settings.from_environment())
