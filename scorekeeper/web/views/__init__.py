"""One blueprint a topic."""

from scorekeeper.web.views import (
    api,
    downloads,
    entries,
    games,
    history,
    home,
    new_game,
    players,
    scorebook,
    standings,
    table,
)

BLUEPRINTS = [
    topic.blueprint
    for topic in (
        home,
        new_game,
        table,
        entries,
        games,
        history,
        standings,
        players,
        scorebook,
        downloads,
        api,
    )
]
