"""Club nights and tournaments: their pages, files and API."""

from scorekeeper.web.views.events import api, entrants, files, pages, rounds, setup

BLUEPRINTS = [topic.blueprint for topic in (pages, setup, entrants, rounds, files, api)]
