"""Reads a club's spreadsheet: a date column, a column for each player and a row for each game."""

from scorekeeper.files.spreadsheets.dates import AmbiguousDates, Order
from scorekeeper.files.spreadsheets.grid import MAX_BYTES, MAX_ROWS
from scorekeeper.files.spreadsheets.reader import Row, Spreadsheet, read
from scorekeeper.files.spreadsheets.zeros import Zero

__all__ = ["MAX_BYTES", "MAX_ROWS", "AmbiguousDates", "Order", "Row", "Spreadsheet", "Zero", "read"]
