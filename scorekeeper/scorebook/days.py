"""Dates as the table sees them, wherever the server is."""

import re
from datetime import date, datetime, tzinfo
from zoneinfo import ZoneInfo

from scorekeeper.errors import Malformed
from scorekeeper.store import models

EARLIEST, LATEST = date(1900, 1, 1), date(2200, 12, 31)


def zone_named(name: str | None) -> ZoneInfo | None:
    if not name or not re.fullmatch(r"[A-Za-z0-9_+\-/]{1,64}", name):
        return None
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return None


def today(zone: tzinfo | None) -> date:
    """With no zone, the server's own."""
    return models.now().astimezone(zone).date()


def parse_day(text: object) -> date:
    try:
        day = date.fromisoformat(text) if isinstance(text, str) else None
    except ValueError:
        day = None
    if day is None or not EARLIEST <= day <= LATEST:
        raise Malformed(f"Give a date like 2024-12-31, from {EARLIEST.year} to {LATEST.year}.")
    return day


def clock(moment: datetime, zone: tzinfo | None) -> str:
    local = moment.astimezone(zone)
    half = "am" if local.hour < 12 else "pm"
    return f"{local.day} {local:%b %Y}, {local.hour % 12 or 12}:{local:%M} {half}"
