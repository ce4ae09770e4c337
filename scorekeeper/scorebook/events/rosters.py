"""A list of entrants as people type or paste it."""

import re
from collections.abc import Iterable, Sequence

from scorekeeper.errors import Malformed
from scorekeeper.scorebook.events.scored import Entrant
from scorekeeper.scorebook.events.shapes import NewEntrant
from scorekeeper.text import MAX_NAME, name_key

LONGEST_LINE = 4 * MAX_NAME

_NUMBERING = re.compile(r"^\s*(?:\d+[.)\t]|[-*•])\s*")
# The first of these that leaves two players is the one meant: "Ann & Smith, Jo".
_BETWEEN_PARTNERS = [re.compile(each) for each in (r"\t", "&", "[+/]", r"(?i)\sand\s", "[,;]")]
_TEAM = re.compile(r"(.*)[:\t](.*\S\s*\t.*)|(.*)[:\t](.*)|(.*?)\(((?:[^()]|\([^()]*\))*)\)")


def read(text: str, teams: bool, known: Iterable[str] = ()) -> list[NewEntrant]:
    """Read one entrant a line. A team is "Ann & Cy", or "Owls: Ann & Cy".

    A line that is a `known` player's name is one person, whatever commas it has.
    """
    lines = [bare for line in text.splitlines() if (bare := _NUMBERING.sub("", line).strip())]
    if teams:
        return [_team(line) for line in lines]
    # With one comma in every line, they are surnames first; otherwise commas part people.
    surnames_first = len(lines) > 2 and all(line.count(",") == 1 for line in lines)
    whole = set(map(name_key, lines if surnames_first else known))
    names = [
        name
        for line in lines
        for name in ([line] if name_key(line) in whole else re.split("[,;]", line))
    ]
    return [NewEntrant.parse({"players": [name]}) for name in names if name.strip()]


def written(entrants: Sequence[Entrant]) -> str:
    """Write entrants in the form that `read` takes."""
    return "\n".join(
        f"{each.team_name}: " * bool(each.team_name) + " & ".join(each.players) for each in entrants
    )


def _team(line: str) -> NewEntrant:
    named = _TEAM.fullmatch(line) if len(line) <= LONGEST_LINE else None
    readings = [[part for part in named.groups() if part is not None]] if named else []
    for name, pair in (*readings, ("", line)):
        for between in _BETWEEN_PARTNERS:
            players = [player for player in between.split(pair) if player.strip()]
            if len(players) == 2:
                return NewEntrant.parse({"name": name.strip() or None, "players": players})
    raise Malformed(
        f"“{' '.join(line.split())[:40]}” is not a team of two; write each team on a line, "
        "as “Ann & Cy” or “Owls: Ann & Cy”."
    )
