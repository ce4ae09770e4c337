"""One blueprint a topic."""

from scorekeeper.web.views import (
    api,
    api_reading,
    backups,
    downloads,
    entries,
    games,
    history,
    home,
    imports,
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
        imports,
        backups,
        api,
        api_reading,
    )
]
