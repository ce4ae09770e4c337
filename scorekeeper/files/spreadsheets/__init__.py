"""Reads a club's spreadsheet: a date column, a column for each player and a row for each game."""

from scorekeeper.files.spreadsheets.dates import AmbiguousDates
from scorekeeper.files.spreadsheets.grid import MAX_BYTES, MAX_ROWS
from scorekeeper.files.spreadsheets.reader import Row, Spreadsheet, read

__all__ = ["MAX_BYTES", "MAX_ROWS", "AmbiguousDates", "Row", "Spreadsheet", "read"]
