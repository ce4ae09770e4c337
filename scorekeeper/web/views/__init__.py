"""One blueprint a topic."""

from scorekeeper.web.views import (
    api,
    api_reading,
    backups,
    downloads,
    entries,
    events,
    games,
    held,
    history,
    home,
    imports,
    lineup,
    new_game,
    offline,
    paper,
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
        paper,
        lineup,
        table,
        entries,
        held,
        offline,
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
] + events.BLUEPRINTS
