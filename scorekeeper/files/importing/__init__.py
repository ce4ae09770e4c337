"""Bringing a club's spreadsheets into a scorebook: each row is one game's final totals."""

from scorekeeper.files.importing.plans import Plan, Source, importable, plan, read
from scorekeeper.files.importing.storing import listed, store, undo

__all__ = ["Plan", "Source", "importable", "listed", "plan", "read", "store", "undo"]
