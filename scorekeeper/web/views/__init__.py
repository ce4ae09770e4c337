"""One blueprint a topic."""

from scorekeeper.web.views import (
    api,
    api_reading,
    backups,
    downloads,
    entries,
    games,
    held,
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
        held,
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
